# shellcheck shell=bash
# Shared by the scripts: what to install, and how to build.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Debian's names.
game_packages=(g++ cmake ninja-build pkg-config libsdl2-dev libsdl2-image-dev libpng-dev libbox2d-dev
    libimgui-dev libstb-dev libepoxy-dev libglm-dev libfmt-dev libcli11-dev nlohmann-json3-dev
    fonts-inter libgl1 libgl1-mesa-dri libegl1 libegl-mesa0 zlib1g-dev ffmpeg
    libjpeg-dev libexif-dev libwebp-dev libgif-dev libtiff-dev librsvg2-dev libexpat1-dev
    libfontconfig-dev libheif-dev liblcms2-dev libx11-dev)
test_packages=(libgtest-dev libgmock-dev xvfb xdotool xclip xfonts-base)
bench_packages=(libopencv-imgproc-dev)
# Before 22, clang-tidy also checks the system's headers, and takes three times as long.
lint_packages=(clang-format-19 clang-tidy-22)

# Whether it is a package that CMake can fetch, and that this release's package lists do not have.
left_to_cmake() {
    [[ $1 == libbox2d-dev || $1 == libimgui-dev ]] &&
        [[ -n $(apt-cache madison cmake) && -z $(apt-cache madison "$1" 2>/dev/null) ]]
}

# Installs those of the packages that are missing. On other systems it names them and goes on.
install_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian. If the build fails, install your system's versions of: $*" >&2
        return
    fi
    local package missing=() available=() as_root=()
    for package in "$@"; do
        if ! dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed; then
            left_to_cmake "$package" || missing+=("$package")
        fi
    done
    ((${#missing[@]} > 0)) || return 0

    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2 || echo "Going on with the package lists as they are." >&2
    for package in "${missing[@]}"; do
        left_to_cmake "$package" || available+=("$package")
    done
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${available[@]}" >&2
}

cores() {
    getconf _NPROCESSORS_ONLN
}

# build FOLDER TARGET [CMAKE_OPTION...]
build() {
    local folder=$root/$1 target=$2
    shift 2
    if [[ ! -f $folder/CMakeCache.txt ]] && command -v ninja >/dev/null; then
        set -- -G Ninja "$@"
    fi
    cmake -S "$root" -B "$folder" --log-level=WARNING "$@" >&2
    cmake --build "$folder" --target "$target" --parallel "$(cores)" >&2
}

# run_tests FOLDER [CTEST_OPTION...]
run_tests() {
    ctest --test-dir "$root/$1" --parallel "$(cores)" --output-on-failure --no-tests=error "${@:2}"
}
