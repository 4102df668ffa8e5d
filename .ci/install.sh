#!/bin/sh
# Installs tetris for this machine from a release, under $PREFIX or else ~/.local.
#
#     sh install.sh [FOLDER or URL]
set -eu

# A release fills in its address. Without one, the files are beside this script.
release=
from=${1:-${release:-$(dirname "$0")}}
prefix=${PREFIX:-$HOME/.local}

fail() {
    echo "install.sh: $*" >&2
    exit 1
}

fetch() {
    case $from in
    *://*) curl --fail --silent --show-error --location --output "$work/$1" "$from/$1" ;;
    *) cp "$from/$1" "$work/$1" ;;
    esac || fail "cannot get $1 from $from"
}

sum_of() {
    if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi <"$1" | cut -d ' ' -f 1
}

case $(uname -sm) in
'Linux x86_64') target=x86_64-unknown-linux-gnu ;;
'Linux aarch64') target=aarch64-unknown-linux-gnu ;;
'Darwin x86_64') target=x86_64-apple-darwin ;;
'Darwin arm64') target=aarch64-apple-darwin ;;
*) fail "there is no archive for $(uname -sm); build from the source with cargo" ;;
esac

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
fetch SHA256SUMS
listed=$(grep "  tetris-[^/ ]*-$target\.tar\.gz\$" "$work/SHA256SUMS") ||
    fail "$from has no archive for $target"
archive=${listed##* }
fetch "$archive"
[ "$(sum_of "$work/$archive")" = "${listed%% *}" ] ||
    fail "$archive does not match its sum, so nothing was installed"

tar -xzf "$work/$archive" -C "$work"
mkdir -p "$prefix"
# With -f, a program that is running is replaced too.
cp -Rf "$work/${archive%.tar.gz}"/* "$prefix"
echo "Installed $prefix/bin/tetris"
case :$PATH: in
*:"$prefix/bin":*) ;;
*) echo "Add $prefix/bin to your PATH to run it as tetris." ;;
esac
