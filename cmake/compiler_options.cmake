# Every compiler flag of the project is here, in the spelling of GCC and Clang.
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(SHATTERBOX_UNOPTIMISED -O0)
if(NOT SHATTERBOX_SANITIZE)
    set(SHATTERBOX_FULLY_OPTIMISED $<$<CONFIG:Release>:-O3>)
endif()

# What every target of ours compiles with.
add_library(shatterbox_options INTERFACE)
target_include_directories(shatterbox_options INTERFACE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(shatterbox_options INTERFACE glm::glm fmt::fmt)
target_compile_options(shatterbox_options INTERFACE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
    -Wnon-virtual-dtor -Woverloaded-virtual -Wformat=2 -Wimplicit-fallthrough
    # Fused multiply-adds would break the exact comparisons that meshes and replays rely on.
    -ffp-contract=off -fno-math-errno)
if(SHATTERBOX_WERROR)
    target_compile_options(shatterbox_options INTERFACE -Werror)
endif()
if(SHATTERBOX_SANITIZE)
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    target_compile_options(shatterbox_options INTERFACE ${sanitizers} -O1 -g1 -fno-omit-frame-pointer)
    target_compile_definitions(shatterbox_options INTERFACE _GLIBCXX_ASSERTIONS)
    target_link_options(shatterbox_options INTERFACE ${sanitizers})
endif()

set(SHATTERBOX_COMMON_HEADERS
    <algorithm> <array> <cmath> <filesystem> <functional> <map> <memory> <optional> <span> <string>
    <variant> <vector> <fmt/core.h> <glm/common.hpp> <glm/geometric.hpp> <glm/vec2.hpp>)
