# shellcheck shell=bash disable=SC2154
# Shared by the scripts that build for another system: `windows` or `portable`. It follows common.sh.

cross_packages=(cmake ninja-build meson nasm pkg-config dpkg-dev fonts-inter)
windows_packages=(g++-mingw-w64-x86-64-posix)
# From conda-forge: a compiler whose runtime needs no newer glibc than its sysroot's, and the
# headers of the libraries that SDL loads.
portable_toolchain=(gxx_impl_linux-64=12.4 sysroot_linux-64=2.28 wayland=1.22 libxkbcommon libegl-devel libgl-devel
    xorg-xorgproto xorg-libx11 xorg-libxext xorg-libxcursor xorg-libxi xorg-libxfixes xorg-libxrandr
    xorg-libxscrnsaver pulseaudio-client alsa-lib dbus fontconfig freetype)

# mirror_of LABEL VARIABLE prints the address of one of Debian's archives: that in the environment
# VARIABLE, or else the one that apt uses.
mirror_of() {
    local mirror=${!2:-}
    # shellcheck disable=SC2016
    [[ -n $mirror ]] || mirror=$(apt-get indextargets --format '$(REPO_URI)' "Label: $1" | sed -n 1p)
    if [[ -z $mirror ]]; then
        echo "apt knows no $1 archive. Run apt-get update, or set $2 to the address of one." >&2
        return 1
    fi
    echo "${mirror%/}"
}

debian_mirror() {
    mirror_of Debian DEBIAN_MIRROR
}

install_toolchain() {
    if [[ $1 == windows ]]; then
        install_packages "${cross_packages[@]}" "${windows_packages[@]}"
        return
    fi
    install_packages "${cross_packages[@]}"
    if [[ $(cat "$2/toolchain.txt" 2>/dev/null) != "${portable_toolchain[*]}" ]]; then
        if ! command -v micromamba >/dev/null; then
            echo "The portable archive's compiler comes from conda-forge. Install micromamba first." >&2
            return 1
        fi
        rm -rf "$2/toolchain"
        micromamba create -y -q -p "$2/toolchain" --override-channels -c conda-forge "${portable_toolchain[@]}" >&2
        # Or the program would look for libraries in this folder, on every machine.
        sed -i 's/%{!static:-rpath [^}]*}//' "$2"/toolchain/lib/gcc/*/*/specs
        echo "${portable_toolchain[*]}" >"$2/toolchain.txt"
    fi
}

# cross_build SYSTEM TARGET [CMAKE_OPTION...] builds in build-SYSTEM.
cross_build() {
    local system=$1 target=$2 pinned=$root/build-$1/pinned
    shift 2
    set -- "-DCMAKE_TOOLCHAIN_FILE=$root/cmake/$system.toolchain.cmake" "-DSHATTERBOX_PINNED=$pinned" "$@"
    install_toolchain "$system" "$pinned"
    "$root/scripts/pins" fetch
    cmake -S "$root/third_party/pinned" -B "$pinned/build" -G Ninja --log-level=WARNING --no-warn-unused-cli \
        "-DSTORE=$root/build-pins" "-DJOBS=$(cores)" "$@" >&2
    cmake --build "$pinned/build" --parallel "$(cores)" >&2
    build "build-$system" "$target" --no-warn-unused-cli -DSHATTERBOX_WERROR="${CI:-OFF}" "$@"
}
