# What the other scripts share. They source it, and get $root and $build.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build

# Installs those of the named Debian packages that are missing.
install_packages() {
    local package missing=() as_root=()
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian: see that your system's equivalents of these are installed: $*" >&2
        return
    fi
    for package in "$@"; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Builds the named targets. BANDSCOPE_CMAKE_OPTIONS is passed to CMake.
build_targets() {
    local packages options
    mapfile -t packages <"$root/scripts/packages.txt"
    install_packages "${packages[@]}"
    read -ra options <<<"${BANDSCOPE_CMAKE_OPTIONS:-}"
    if [[ ! -f $build/build.ninja || ${#options[@]} -gt 0 ]]; then
        cmake -S "$root" -B "$build" -G Ninja --log-level=WARNING "${options[@]}" >&2
    fi
    cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "$@" >&2
}

# Builds the named targets with a sanitizer (address or thread), in a folder of its own that becomes $build.
build_sanitized() {
    local sanitizer=$1
    shift
    install_packages clang-19 libclang-rt-19-dev llvm-19
    build=$root/build-$sanitizer
    CC=clang-19 CXX=clang++-19 BANDSCOPE_CMAKE_OPTIONS="-DBANDSCOPE_SANITIZE=$sanitizer -DBANDSCOPE_CUDA=OFF \
        -DCMAKE_BUILD_TYPE=Debug ${BANDSCOPE_CMAKE_OPTIONS:-}" build_targets "$@"
    export ASAN_OPTIONS=detect_leaks=1:allocator_may_return_null=1
    export UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1
}

# Runs CTest on $build. A display of their own keeps the window tests away from your mouse and focus.
run_tests() {
    install_packages xauth xvfb
    xvfb-run --auto-servernum --server-args='-screen 0 1920x1200x24' \
        ctest --test-dir "$build" --output-on-failure --no-tests=error "$@"
}

# Sets $python to an interpreter that has the peers' libraries, in an environment that all checkouts share.
prepare_python() {
    local environment=${XDG_CACHE_HOME:-$HOME/.cache}/bandscope-python requirements=$root/tests/bench/requirements.txt
    python=$environment/bin/python
    if ! cmp -s "$requirements" "$environment/requirements.txt"; then
        install_packages python3-venv
        /usr/bin/python3 -m venv "$environment"
        "$python" -m pip install --quiet --requirement "$requirements" >&2
        cp "$requirements" "$environment/requirements.txt"
    fi
}
