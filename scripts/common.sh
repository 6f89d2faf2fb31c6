# shellcheck shell=bash
# Sourced by the other scripts: the Debian and Ubuntu packages, and how the project is built.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# What building and running need.
# shellcheck disable=SC2034
packages=(gcc g++ libc6-dev cmake ninja-build pkg-config python3-glad
    libassimp-dev libcglm-dev libcjson-dev libdeflate-dev libegl-dev libglfw3-dev libimgui-dev
    libmeshoptimizer-dev librenderdoc-dev libstb-dev
    libegl-mesa0 libgl1 libgl1-mesa-dri fonts-dejavu-core)

# Installs those of the named packages that are missing.
install_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian or Ubuntu, so nothing is installed. There it would be: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query --show --showformat '${db:Status-Abbrev}' "$package" 2>/dev/null) == *ii* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    # One broken source in the user's list need not stop the rest from being installed.
    "${as_root[@]}" apt-get -qq update </dev/null >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get -qq install --no-install-recommends "${missing[@]}" </dev/null >&2
}

# configure FOLDER [CMAKE OPTIONS]. A folder that is already set up keeps its generator.
configure() {
    CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja} \
        cmake -S "$root" -B "$root/$1" --log-level=WARNING "${@:2}" >/dev/null
}

# build FOLDER [CMAKE OPTIONS]
build() {
    cmake --build "$root/$1" --parallel "$(nproc)" "${@:2}" </dev/null
}
