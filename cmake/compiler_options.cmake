# Every compiler flag of the project is here, in the spelling of GCC and Clang.
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(SHATTERBOX_UNOPTIMISED -O0)
if(NOT SHATTERBOX_SANITIZE AND NOT SHATTERBOX_SANITIZE_THREADS)
    set(SHATTERBOX_FULLY_OPTIMISED $<$<CONFIG:Release>:-O3>)
endif()

# What every target of ours compiles with.
add_library(shatterbox_options INTERFACE)
cmake_path(SET sources_folder NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../src")
target_include_directories(shatterbox_options INTERFACE "${sources_folder}")
target_link_libraries(shatterbox_options INTERFACE fmt::fmt)
target_compile_options(shatterbox_options INTERFACE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
    -Wnon-virtual-dtor -Woverloaded-virtual -Wformat=2 -Wimplicit-fallthrough
    # Fused multiply-adds would break the exact comparisons that meshes and replays rely on.
    -ffp-contract=off -fno-math-errno)
if(WIN32)
    # Windows 10. The stack is as large as on Linux, and an object file may have any number of sections.
    target_compile_definitions(shatterbox_options INTERFACE _WIN32_WINNT=0x0A00 NOMINMAX WIN32_LEAN_AND_MEAN XML_STATIC)
    target_compile_options(shatterbox_options INTERFACE -Wa,-mbig-obj)
    target_link_options(shatterbox_options INTERFACE LINKER:--stack,8388608)
    # MinGW runs the destructor of a thread_local after freeing it (GCC bug 80816). This makes one fail to link.
    target_link_options(shatterbox_options INTERFACE LINKER:--wrap=__cxa_thread_atexit)
endif()
if(SHATTERBOX_WERROR)
    target_compile_options(shatterbox_options INTERFACE -Werror)
endif()

# What a library that is built from source also compiles with.
add_library(shatterbox_sanitizers INTERFACE)
target_link_libraries(shatterbox_options INTERFACE shatterbox_sanitizers)
if(SHATTERBOX_SANITIZE)
    set(sanitizers -fsanitize=address)
    set(undefined -fsanitize=undefined,float-cast-overflow -fno-sanitize-recover=all)
    target_compile_options(shatterbox_options INTERFACE ${undefined})
    target_compile_definitions(shatterbox_options INTERFACE _GLIBCXX_ASSERTIONS)
    target_link_options(shatterbox_options INTERFACE ${undefined})
    # The sanitizers' tables hold a million addresses, which each start would otherwise relocate.
    target_compile_options(shatterbox_sanitizers INTERFACE -fno-pie)
    target_link_options(shatterbox_sanitizers INTERFACE -no-pie)
elseif(SHATTERBOX_SANITIZE_THREADS)
    set(sanitizers -fsanitize=thread)
endif()
if(sanitizers)
    set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG")
    # This inlines the smallest functions, which leaves less to instrument than -O0 does.
    set(SHATTERBOX_UNOPTIMISED -Og)
    # GCC's guesses about instrumented code are false alarms. The plain build keeps the warning.
    target_compile_options(shatterbox_options INTERFACE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
    target_compile_options(shatterbox_sanitizers INTERFACE ${sanitizers} -g1 -fno-omit-frame-pointer)
    target_link_options(shatterbox_sanitizers INTERFACE ${sanitizers})
endif()

# Compiles all of a target's files as one, so that each header is read and instantiated once. With
# no batches, two files that use one name clash at once, and not when a new file moves a boundary.
function(shatterbox_compile_as_one target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${SHATTERBOX_UNITY} UNITY_BUILD_BATCH_SIZE 0)
endfunction()
