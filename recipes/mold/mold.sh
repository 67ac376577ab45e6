#!/bin/bash
# Keeps mold and the libraries that it loads in a folder of their own, and links it to where compilers look.
set -euo pipefail
shopt -s nullglob

take() {
  local library
  [[ ! -e /out/libexec/mold/$1 ]] || return 0
  install -D "/conda/$1" "/out/libexec/mold/$1"
  for library in $(patchelf --print-needed "/conda/$1"); do
    [[ ! -e /conda/lib/$library ]] || take "lib/$library"
  done
}

take bin/mold
cd /toolchain
for folder in bin libexec/gcc/*/*; do
  mkdir -p "/out/$folder"
  ln -sr /out/libexec/mold/bin/mold "/out/$folder/ld.mold"
done
