# shellcheck shell=bash
# Shared by the steps that say how GCC links. Their results are laid over the toolchain.
set -euo pipefail
PATH=$PREFIX/bin:$PATH
# shellcheck disable=SC2034
cc=$TARGET-gcc ld=$TARGET-ld runtime_folder=/out$PREFIX/$TARGET/runtime

found() { "$TARGET-gcc" -print-file-name="$1"; }
has() { [[ $(found "$1") == /* ]]; }
private=/out$(realpath "$(dirname "$(found libgcc.a)")")
mkdir -p "$private"

add_spec() { printf '*%s:\n+ %s\n\n' "$1" "$2" >>"$private/specs"; }
