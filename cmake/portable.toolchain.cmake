# For any Linux on x86-64, with the compiler and the old glibc that scripts/package installs.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(system_root "${SHATTERBOX_PINNED}/toolchain")
set(CMAKE_C_COMPILER "${system_root}/bin/x86_64-conda-linux-gnu-gcc")
set(CMAKE_CXX_COMPILER "${system_root}/bin/x86_64-conda-linux-gnu-g++")
# The headers of X11, Wayland and sound. SDL loads their libraries when it finds them.
set(CMAKE_C_FLAGS_INIT "-idirafter \"${system_root}/include\"")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static-libstdc++ -static-libgcc")
set(CMAKE_SKIP_RPATH ON)
include("${CMAKE_CURRENT_LIST_DIR}/pinned_only.cmake")
