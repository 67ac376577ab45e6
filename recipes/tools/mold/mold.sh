#!/bin/bash
# Keeps mold and the libraries that it loads in a folder of their own, and links it to where compilers look.
set -euo pipefail

take() {
  local library
  [[ ! -e /out/libexec/mold/$1 ]] || return 0
  install -D "/conda/$1" "/out/libexec/mold/$1"
  for library in $(patchelf --print-needed "/conda/$1"); do
    [[ ! -e /conda/lib/$library ]] || take "lib/$library"
  done
}

take bin/mold
mkdir /out/bin
ln -sr /out/libexec/mold/bin/mold /out/bin/ld.mold
