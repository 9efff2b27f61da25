# The assets and shaders are inside the program.
if(WIN32)
    enable_language(RC)
    configure_file(windows/shatterbox.rc shatterbox.rc @ONLY)
    add_library(shatterbox_resources OBJECT "${CMAKE_CURRENT_BINARY_DIR}/shatterbox.rc")
    target_link_libraries(shatterbox PRIVATE shatterbox_resources)
    set_target_properties(shatterbox PROPERTIES WIN32_EXECUTABLE ON)

    add_executable(shatterbox_terminal ../src/platform/windows/main.cpp)
    target_link_libraries(shatterbox_terminal PRIVATE shatterbox_options)
    set_target_properties(shatterbox_terminal PROPERTIES OUTPUT_NAME shatterbox SUFFIX .com)
    add_dependencies(shatterbox shatterbox_terminal)
endif()

if(SHATTERBOX_PINNED)
    include(archive.cmake)
else()
    include(system.cmake)
endif()

# Laid out as in the checkout, so that the manual's links hold.
install(FILES ../README.md ../CHANGELOG.md ../CONTRIBUTING.md ../LICENSE DESTINATION "${docs}")
install(DIRECTORY ../docs DESTINATION "${docs}")
install(FILES ../third_party/README.md DESTINATION "${docs}/third_party")

set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_NAME shatterbox)
include(CPack)
