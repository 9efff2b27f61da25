file(GLOB sources CONFIGURE_DEPENDS *.cpp support/*.cpp)
add_executable(shatterbox_tests ${sources})
target_include_directories(shatterbox_tests PRIVATE .)
target_link_libraries(shatterbox_tests PRIVATE
    shatterbox_ui shatterbox_imgui GTest::gmock GTest::gtest_main nlohmann_json::nlohmann_json X11::X11
    shatterbox_picture_libraries)
target_precompile_headers(shatterbox_tests PRIVATE
    ${SHATTERBOX_COMMON_HEADERS} <gmock/gmock.h> <gtest/gtest.h> <nlohmann/json.hpp> <play/desk.hpp>)
# They take longer to optimise than to run.
target_compile_options(shatterbox_tests PRIVATE ${SHATTERBOX_UNOPTIMISED})
target_compile_definitions(shatterbox_tests PRIVATE
    SHATTERBOX_PROGRAM="$<TARGET_FILE:shatterbox>" SHATTERBOX_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
target_compile_definitions(shatterbox_tests PRIVATE
    SHATTERBOX_CMAKE="${CMAKE_COMMAND}" SHATTERBOX_INSTALL_RULES="${PROJECT_BINARY_DIR}/packaging")
add_library(shatterbox_slow_fences MODULE preload/slow_fences.cpp)
target_link_libraries(shatterbox_slow_fences PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(shatterbox_tests PRIVATE SHATTERBOX_SLOW_FENCES="$<TARGET_FILE:shatterbox_slow_fences>")
add_dependencies(shatterbox_tests shatterbox shatterbox_slow_fences)
# A target in every configuration, so that clang-tidy knows how to compile it.
add_library(shatterbox_sanitizer_hooks OBJECT EXCLUDE_FROM_ALL sanitizer/hooks.cpp)
add_executable(shatterbox_soak EXCLUDE_FROM_ALL
    soak/main.cpp support/monkey.cpp support/masks.cpp support/ragged.cpp support/scenes.cpp)
target_include_directories(shatterbox_soak PRIVATE .)
target_link_libraries(shatterbox_soak PRIVATE shatterbox_record)
if(SHATTERBOX_SANITIZE)
    target_compile_definitions(shatterbox_soak PRIVATE SHATTERBOX_SANITIZED)
    target_link_libraries(shatterbox_soak PRIVATE shatterbox_sanitizer_hooks)
    target_link_libraries(shatterbox PRIVATE shatterbox_sanitizer_hooks)
    target_link_libraries(shatterbox_tests PRIVATE shatterbox_sanitizer_hooks)
endif()

# The picture code as it is built with no optional library. The files that do not ask come from shatterbox_image.
file(GLOB_RECURSE bare_sources CONFIGURE_DEPENDS ../src/image/*.cpp)
list(FILTER bare_sources INCLUDE REGEX "/(codec|orientation|png|profile)\\.cpp$")
add_library(shatterbox_bare_image OBJECT ${bare_sources})
set_target_properties(shatterbox_bare_image PROPERTIES UNITY_BUILD ON EXPORT_COMPILE_COMMANDS OFF)
target_compile_definitions(shatterbox_bare_image PRIVATE ${SHATTERBOX_BARE_DEFINITIONS})
target_compile_options(shatterbox_bare_image PRIVATE ${SHATTERBOX_UNOPTIMISED})
target_link_libraries(shatterbox_bare_image PRIVATE shatterbox_options PkgConfig::sdl ZLIB::ZLIB)
add_executable(shatterbox_bare bare/main.cpp)
target_link_libraries(shatterbox_bare PRIVATE shatterbox_bare_image shatterbox_image)
target_compile_definitions(shatterbox_tests PRIVATE SHATTERBOX_BARE="$<TARGET_FILE:shatterbox_bare>")
add_dependencies(shatterbox_tests shatterbox_bare)

include(GoogleTest)
gtest_discover_tests(shatterbox_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600)

set(check_layers -P "${PROJECT_SOURCE_DIR}/cmake/check_layers.cmake")
add_test(NAME Layers.Hold COMMAND "${CMAKE_COMMAND}"
    "-DSOURCE=${PROJECT_SOURCE_DIR}/src" "-DLAYERS=${SHATTERBOX_LAYERS}" ${check_layers})
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/layers/render/a.cpp" "#include \"sim/stage.hpp\"\n#include <imgui.h>\n")
add_test(NAME Layers.NameWhatBreaksThem COMMAND "${CMAKE_COMMAND}"
    "-DSOURCE=${CMAKE_CURRENT_BINARY_DIR}/layers" "-DLAYERS=${SHATTERBOX_LAYERS}" ${check_layers})
set_tests_properties(Layers.NameWhatBreaksThem PROPERTIES
    PASS_REGULAR_EXPRESSION "render/a.cpp may not include sim/stage.hpp.*may not include imgui.h")
