# shellcheck shell=bash disable=SC2154
# Installs packages by Debian's names, with whichever package manager is here. It keeps to bash 3, for macOS.

# package_column NUMBER [DEBIAN_NAME] prints that column of packages.txt.
package_column() {
    awk -v column="$1" -v name="${2:-}" '!/^#/ && (name == "" || $1 == name) { print $column }' "$root/scripts/packages.txt"
}

package_manager() {
    local manager
    for manager in apt-get dnf pacman brew; do
        if command -v "$manager" >/dev/null; then
            echo "$manager"
            return
        fi
    done
}

# name_for MANAGER DEBIAN_NAME prints a dash if there is nothing to install, and nothing if it is not known.
name_for() {
    case $1 in
    apt-get) left_to_cmake "$2" && echo - || echo "$2" ;;
    dnf) package_column 3 "$2" ;;
    pacman) package_column 4 "$2" ;;
    brew) package_column 5 "$2" ;;
    esac
}

# Whether it is a package that CMake can fetch, and that this release's package lists do not have.
left_to_cmake() {
    [[ $1 == libbox2d-dev || $1 == libimgui-dev ]] && ! is_installed apt-get "$1" &&
        [[ -n $(apt-cache madison cmake) && -z $(apt-cache madison "$1" 2>/dev/null) ]]
}

is_installed() {
    case $1 in
    apt-get) dpkg-query -W -f '${db:Status-Status}\n' "$2" | grep -qx installed ;;
    dnf) rpm -q --whatprovides "$2" ;;
    pacman) pacman -T "$2" ;;
    brew) brew list "$2" ;;
    esac >/dev/null 2>&1
}

# The version that the manager has or would install, or nothing if it cannot tell.
version_of() {
    case $1 in
    apt-get) LC_ALL=C apt-cache policy "$2" | awk '$1 == "Candidate:" { print $2 }' ;;
    dnf) dnf -q repoquery --latest-limit 1 --queryformat '%{version}\n' --whatprovides "$2" ;;
    pacman) LC_ALL=C pacman -Si "$2" | awk '$1 == "Version" { print $3 }' ;;
    brew) brew info "$2" | sed -n '1s/.*stable //p' ;;
    esac 2>/dev/null | sed -nE '1s/^([0-9]+:)?([0-9][0-9.]*).*/\2/p' || true
}

is_at_least() {
    [[ $(printf '%s\n' "$1" "$2" | sort -V | sed -n 1p) == "$2" ]]
}

# Fails, naming them all, if any of the packages would be too old. A compiler or a CMake of the user's own counts.
check_versions() {
    local manager=$1 package name least version status=0
    shift
    for package in "$@"; do
        least=$(package_column 2 "$package")
        name=$(name_for "$manager" "$package")
        [[ ${least:--} != - && ${name:--} != - ]] || continue
        case $package in
        g++) version=$("${CXX:-g++}" -dumpversion 2>/dev/null || true) ;;
        cmake) version=$(cmake --version 2>/dev/null | sed -nE '1s/[^0-9]*([0-9.]*).*/\1/p' || true) ;;
        *) version= ;;
        esac
        version=${version:-$(version_of "$manager" "$name")}
        if [[ -n $version ]] && ! is_at_least "$version" "$least"; then
            echo "Shatterbox needs $name $least or later, and this system has $version." >&2
            status=1
        fi
    done
    ((status == 0)) || echo "Nothing was installed. The portable archive needs none of these; see docs/install.md." >&2
    return "$status"
}

# Sets `missing` to the manager's names of those that are not installed, and `unknown` to those that have no such name.
find_missing() {
    local manager=$1 package name
    shift
    missing=() unknown=()
    for package in "$@"; do
        name=$(name_for "$manager" "$package")
        if [[ -z $name ]]; then
            unknown+=("$package")
        elif [[ $name != - ]] && ! is_installed "$manager" "$name"; then
            missing+=("$name")
        fi
    done
}

install_packages() {
    local manager missing unknown as_root=(env)
    manager=$(package_manager)
    find_missing "$manager" "$@"
    if ((${#unknown[@]} > 0)); then
        echo "If the build fails, install your system's versions of Debian's ${unknown[*]}" >&2
    fi
    ((${#missing[@]} > 0)) || return 0
    check_versions "$manager" "$@" || return 1

    if [[ $manager != brew ]] && ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "There is no sudo here. As root, install with $manager: ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo env)
    fi
    echo "Installing with $manager: ${missing[*]}" >&2
    [[ $manager == apt-get ]] || echo "These names have not been tried with $manager; only apt's have." >&2
    case $manager in
    apt-get)
        "${as_root[@]}" apt-get update -qq || echo "Going on with the package lists as they are."
        check_versions "$manager" "$@" || return 1 # There may have been no lists before.
        find_missing "$manager" "$@"
        "${as_root[@]}" DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
        ;;
    dnf) "${as_root[@]}" dnf install -y "${missing[@]}" ;;
    pacman) "${as_root[@]}" pacman -S --needed --noconfirm "${missing[@]}" ;;
    brew) brew install "${missing[@]}" ;;
    esac >&2
}
