# shellcheck shell=bash
# Shared by the scripts: what to install, and how to build.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

source "$root/scripts/install.sh"

# Debian's names.
# shellcheck disable=SC2207
game_packages=($(package_column 1))
test_fonts=(fonts-dejavu-core fonts-ipafont-gothic fonts-noto-color-emoji)
test_packages=(libgtest-dev libgmock-dev xvfb xdotool xclip xfonts-base x11-xkb-utils dbus-daemon "${test_fonts[@]}")
bench_packages=(libopencv-imgproc-dev)
# Before 22, clang-tidy also checks the system's headers, and takes three times as long.
lint_packages=(clang-format-19 clang-tidy-22 g++-mingw-w64-x86-64-posix)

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
