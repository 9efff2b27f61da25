file(GLOB sources CONFIGURE_DEPENDS *.cpp support/*.cpp)
set(needing_linux ${sources})
set(pattern "/(window_[a-z_]*|startup_test|install_test|desktop|x_client)\\.cpp$")
list(FILTER needing_linux INCLUDE REGEX "${pattern}")
list(FILTER sources EXCLUDE REGEX "${pattern}")
add_executable(shatterbox_tests ${sources})
target_include_directories(shatterbox_tests PRIVATE .)
target_link_libraries(shatterbox_tests PRIVATE
    shatterbox_app shatterbox_imgui GTest::gmock GTest::gtest_main nlohmann_json::nlohmann_json
    shatterbox_picture_libraries)
shatterbox_compile_as_one(shatterbox_tests)
# They take longer to optimise than to run.
target_compile_options(shatterbox_tests PRIVATE ${SHATTERBOX_UNOPTIMISED})
target_compile_definitions(shatterbox_tests PRIVATE SHATTERBOX_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")

if(WIN32)
    include(windows/tests.cmake)
elseif(SHATTERBOX_PINNED)
    include(portable/tests.cmake)
else()
    include(posix/tests.cmake)
endif()
