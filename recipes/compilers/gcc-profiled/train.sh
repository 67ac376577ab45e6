#!/bin/bash
# Leaves the compilers' counts under /out/build/obj, and what they emitted in /out/emitted.
set -euo pipefail
# shellcheck source=recipes/gcc-profiled/compile-samples.sh
source /recipe/compile-samples.sh

"/opt/build-compiler/bin/$BUILD-gcc" -O2 -fno-builtin -shared -fPIC /recipe/fixed-addresses.c -ldl -o fixed-addresses.so
compile_samples -wrapper /usr/bin/env,LD_PRELOAD=/build/fixed-addresses.so,GCOV_PREFIX=/out | tee /out/emitted
if (($(grep -c '\.cc$' /out/emitted) < 20)); then
  echo "error: too few C++ samples compile to train on. A source of your own needs libstdc++-v3/testsuite and zlib."
  exit 1
fi
