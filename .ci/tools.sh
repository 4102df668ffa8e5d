# shellcheck shell=bash
# The scripts beside this file source it, to install what they need.

as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

apt_install() {
    command -v apt-get >/dev/null || return 1
    as_root apt-get update -qq &&
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

# Installs packages from conda-forge in target/tools/NAME, unless they are there, and prints that
# folder. It fails where there is no micromamba.
conda_forge() {
    local folder=$PWD/target/tools/$1
    shift
    command -v micromamba >/dev/null || return 1
    [ -d "$folder/bin" ] || micromamba create -y -q -p "$folder" -c conda-forge "$@" >&2 || return 1
    echo "$folder"
}

# conda-forge's Rust, with the parts that rustup would otherwise have to add to your own.
conda_rust() {
    conda_forge rust {rust,rust-src}=1.96 rust-std-{x86_64-pc-windows-msvc,aarch64-apple-darwin}=1.96
}

skipped() { echo "SKIPPED: $*" >&2; }
