# Compiles src/platform and the tests' own Windows code with MinGW, and needs none of the pinned libraries.
cmake_minimum_required(VERSION 3.22)
project(WindowsCode LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(SHATTERBOX_WERROR ON)
set(SHATTERBOX_UNITY ON)
cmake_path(SET root NORMALIZE "${PROJECT_SOURCE_DIR}/../../..")

# The system's copies will do, but not the C library that lies among them.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include")
foreach(library fmt glm gmock gtest nlohmann utf8proc.h)
    file(CREATE_LINK "/usr/include/${library}" "${PROJECT_BINARY_DIR}/include/${library}" SYMBOLIC)
endforeach()
add_library(fmt::fmt INTERFACE IMPORTED)
target_include_directories(fmt::fmt INTERFACE "${PROJECT_BINARY_DIR}/include")
include("${root}/cmake/compiler_options.cmake")

file(GLOB sources CONFIGURE_DEPENDS
    "${root}/src/platform/*.cpp" "${root}/src/platform/windows/*.cpp" "${root}/tests/windows/*.cpp")
add_library(windows_code OBJECT ${sources})
# The platform layer is compiled as one, as it is for the zip. clang-tidy gives its files the flags of the rest.
shatterbox_compile_as_one(windows_code)
list(FILTER sources INCLUDE REGEX "/tests/windows/[^/]*$|/main\\.cpp$")
set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(windows_code PRIVATE "${root}/tests")
target_compile_definitions(windows_code PRIVATE SHATTERBOX_PROGRAM="shatterbox.com")
target_link_libraries(windows_code PRIVATE shatterbox_options)
