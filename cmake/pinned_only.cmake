# Ends a toolchain file. Libraries are sought only where third_party/pinned has put them, under
# SHATTERBOX_PINNED, and in `system_root`.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES SHATTERBOX_PINNED)
set(CMAKE_FIND_ROOT_PATH "${SHATTERBOX_PINNED}/prefix" "${system_root}")
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_PATH} "")
set(ENV{PKG_CONFIG_LIBDIR}
    "${SHATTERBOX_PINNED}/prefix/lib/pkgconfig:${SHATTERBOX_PINNED}/prefix/share/pkgconfig:${system_root}/lib/pkgconfig:${system_root}/share/pkgconfig")
set(PKG_CONFIG_ARGN --static)
