# shellcheck shell=bash
# Sourced by the scripts beside it: moves to the checkout's root, and installs what they need.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Installs those of these Debian packages that are missing.
apt_install() {
    local package missing=() sudo=()
    for package in "$@"; do
        dpkg-query --show --showformat '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" = 0 ] || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Switches to the oldest Rust that the workspace supports, with the standard library for these targets.
use_oldest_rust() {
    local version prefix target command=create packages=()
    version=$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' Cargo.toml).0
    prefix=${XDG_CACHE_HOME:-$HOME/.cache}/nply/rust-$version
    if rustup toolchain install "$version" --profile minimal --no-self-update "${@/#/--target=}"; then
        prefix=$(rustup run "$version" rustc --print sysroot)
    else
        for target in "$@"; do
            [ -d "$prefix/lib/rustlib/$target" ] || packages+=("rust-std-$target=$version")
        done
        [ ! -d "$prefix/conda-meta" ] || command=install
        if [ ${#packages[@]} -gt 0 ]; then
            micromamba "$command" --yes --quiet --prefix "$prefix" --channel conda-forge "rust=$version" "${packages[@]}"
        fi
    fi
    export PATH=$prefix/bin:$PATH CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}/rust-$version
    rustc --version | grep -F "rustc $version"
}
