#!/bin/sh
# Starts the toolchain's Go, whichever other one the environment names.
rs_top=$(dirname -- "$(dirname -- "$(readlink -f -- "$0")")")
export GOROOT="$rs_top/libexec/go"
# Go tries each flag of the linker, and takes "unknown" in Clang's name for a refusal.
[ "${CXX-}" != @TRIPLE@-clang++ ] || CXX=@TRIPLE_WITHOUT_VENDOR@-clang++
# conda-forge's Go would ask for conda's compilers.
CC=${CC:-cc} CXX=${CXX:-c++} exec "$GOROOT/bin/go" "$@"
