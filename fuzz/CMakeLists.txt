# libFuzzer targets; scripts/fuzz builds and runs them. Without SHATTERBOX_FUZZ they are only
# compiled, so that they keep up with the code and clang-tidy knows how to read them.
if(SHATTERBOX_FUZZ)
    if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
        message(FATAL_ERROR "SHATTERBOX_FUZZ needs clang; scripts/fuzz sets it up")
    endif()
    set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_compile_options(shatterbox_options INTERFACE
        ${sanitizers} -fsanitize=fuzzer-no-link -g1 -fno-omit-frame-pointer)
    target_compile_definitions(shatterbox_options INTERFACE _GLIBCXX_ASSERTIONS)
    target_link_options(shatterbox_options INTERFACE ${sanitizers})
endif()

function(shatterbox_fuzzer name)
    if(SHATTERBOX_FUZZ)
        add_executable(fuzz_${name} ${name}.cpp)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(fuzz_${name} OBJECT ${name}.cpp)
    endif()
    target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
    if(TARGET shatterbox_tests AND NOT SHATTERBOX_FUZZ)
        add_dependencies(shatterbox_tests fuzz_${name})
    endif()
endfunction()

shatterbox_fuzzer(picture shatterbox_image)
shatterbox_fuzzer(collider shatterbox_fracture shatterbox_physics)
shatterbox_fuzzer(scene shatterbox_formats)
# scene.cpp replaces some of the project's functions; the linker keeps the first that it meets.
target_link_options(fuzz_scene PRIVATE LINKER:--allow-multiple-definition)

add_executable(fuzz_picture_seeds EXCLUDE_FROM_ALL
    picture_seeds.cpp ../tests/support/picture_samples.cpp ../tests/support/picture_writers.cpp)
target_include_directories(fuzz_picture_seeds PRIVATE ../tests)
target_link_libraries(fuzz_picture_seeds PRIVATE shatterbox_image shatterbox_picture_libraries)
