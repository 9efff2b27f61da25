file(GLOB sources CONFIGURE_DEPENDS posix/*.cpp)
target_sources(shatterbox_tests PRIVATE ${sources} ${needing_linux})
target_link_libraries(shatterbox_tests PRIVATE X11::X11)
# Xlib's macros take names such as None and Bool.
set_source_files_properties(support/x_client.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(shatterbox_tests PRIVATE SHATTERBOX_PROGRAM="$<TARGET_FILE:shatterbox>")
target_compile_definitions(shatterbox_tests PRIVATE
    SHATTERBOX_CMAKE="${CMAKE_COMMAND}" SHATTERBOX_INSTALL_RULES="${PROJECT_BINARY_DIR}/packaging")
add_library(shatterbox_slow_fences MODULE preload/slow_fences.cpp)
target_link_libraries(shatterbox_slow_fences PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(shatterbox_tests PRIVATE SHATTERBOX_SLOW_FENCES="$<TARGET_FILE:shatterbox_slow_fences>")
add_dependencies(shatterbox_tests shatterbox shatterbox_slow_fences)
add_library(shatterbox_old_first_device MODULE preload/old_first_device.cpp)
# SDL finds in libEGL all that this does not define.
target_link_libraries(shatterbox_old_first_device PRIVATE ${CMAKE_DL_LIBS} -Wl,--no-as-needed -l:libEGL.so.1)
add_executable(shatterbox_mock_portal posix/portal/main.cpp)
target_link_libraries(shatterbox_mock_portal PRIVATE PkgConfig::optional_dbus)
target_compile_definitions(shatterbox_tests PRIVATE
    SHATTERBOX_OLD_FIRST_DEVICE="$<TARGET_FILE:shatterbox_old_first_device>"
    SHATTERBOX_MOCK_PORTAL="$<TARGET_FILE:shatterbox_mock_portal>" SHATTERBOX_SCRIPTS="${PROJECT_SOURCE_DIR}/scripts")
add_dependencies(shatterbox_tests shatterbox_old_first_device shatterbox_mock_portal)
# A target in every configuration, so that clang-tidy knows how to compile it.
add_library(shatterbox_sanitizer_hooks OBJECT EXCLUDE_FROM_ALL sanitizer/hooks.cpp)
add_executable(shatterbox_soak EXCLUDE_FROM_ALL
    soak/main.cpp support/monkey.cpp support/masks.cpp support/ragged.cpp support/scenes.cpp)
shatterbox_compile_as_one(shatterbox_soak)
target_include_directories(shatterbox_soak PRIVATE .)
target_link_libraries(shatterbox_soak PRIVATE shatterbox_record)
if(SHATTERBOX_SANITIZE)
    target_compile_definitions(shatterbox_soak PRIVATE SHATTERBOX_SANITIZED)
    target_link_libraries(shatterbox_soak PRIVATE shatterbox_sanitizer_hooks)
    target_link_libraries(shatterbox PRIVATE shatterbox_sanitizer_hooks)
    target_link_libraries(shatterbox_tests PRIVATE shatterbox_sanitizer_hooks)
endif()

# The picture code as it is built with no optional library.
file(GLOB_RECURSE bare_sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/src" ../src/image/*.cpp)
list(REMOVE_ITEM bare_sources ${SHATTERBOX_OPTIONAL_SOURCES})
list(TRANSFORM bare_sources PREPEND ../src/)
add_library(shatterbox_bare_image OBJECT ${bare_sources})
shatterbox_compile_as_one(shatterbox_bare_image)
set_target_properties(shatterbox_bare_image PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_compile_definitions(shatterbox_bare_image PRIVATE ${SHATTERBOX_BARE_DEFINITIONS})
target_compile_options(shatterbox_bare_image PRIVATE ${SHATTERBOX_UNOPTIMISED})
target_link_libraries(shatterbox_bare_image PRIVATE shatterbox_options PkgConfig::sdl ZLIB::ZLIB)
add_executable(shatterbox_bare bare/main.cpp)
target_link_libraries(shatterbox_bare PRIVATE shatterbox_bare_image shatterbox_platform shatterbox_geometry)
target_compile_definitions(shatterbox_tests PRIVATE SHATTERBOX_BARE="$<TARGET_FILE:shatterbox_bare>")
add_dependencies(shatterbox_tests shatterbox_bare)

include(GoogleTest)
gtest_discover_tests(shatterbox_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600)

# MinGW runs the destructor of a thread_local after freeing it (GCC bug 80816), so the game may
# register none. The second test shows that this compiler's way to register one is recognised.
set(imports_of "${CMAKE_NM}" --undefined-only)
set(registration __cxa_thread_atexit)
add_test(NAME ThreadLocals.HaveNoDestructors COMMAND ${imports_of} $<TARGET_FILE:shatterbox>)
set_tests_properties(ThreadLocals.HaveNoDestructors PROPERTIES FAIL_REGULAR_EXPRESSION ${registration})
file(CONFIGURE OUTPUT thread_local.cpp CONTENT "struct Guard { ~Guard(); };\nthread_local Guard guard;\n")
add_library(shatterbox_thread_local STATIC "${CMAKE_CURRENT_BINARY_DIR}/thread_local.cpp")
add_dependencies(shatterbox_tests shatterbox_thread_local)
add_test(NAME ThreadLocals.AreFoundIfTheyHaveOne COMMAND ${imports_of} $<TARGET_FILE:shatterbox_thread_local>)
set_tests_properties(ThreadLocals.AreFoundIfTheyHaveOne PROPERTIES PASS_REGULAR_EXPRESSION ${registration})

set(check_layers -P "${PROJECT_SOURCE_DIR}/cmake/check_layers.cmake")
add_test(NAME Layers.Hold COMMAND "${CMAKE_COMMAND}"
    "-DSOURCE=${PROJECT_SOURCE_DIR}/src" "-DLAYERS=${SHATTERBOX_LAYERS}" ${check_layers})
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/layers/render/a.cpp" "#include \"sim/stage.hpp\"\n#include <imgui.h>\n")
add_test(NAME Layers.NameWhatBreaksThem COMMAND "${CMAKE_COMMAND}"
    "-DSOURCE=${CMAKE_CURRENT_BINARY_DIR}/layers" "-DLAYERS=${SHATTERBOX_LAYERS}" ${check_layers})
set_tests_properties(Layers.NameWhatBreaksThem PROPERTIES
    PASS_REGULAR_EXPRESSION "render/a.cpp may not include sim/stage.hpp.*may not include imgui.h")
