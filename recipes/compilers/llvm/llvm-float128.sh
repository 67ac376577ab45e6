#!/bin/bash
# glibc's static printf compares 128-bit floats, and on some machines compiler-rt has no routines for that.
# On those machines the arguments are the flags for float128.c, which is added to the builtins. Elsewhere there are
# none.
set -euo pipefail
(($# > 0)) || exit 0
PATH=$PREFIX/bin:$PATH
archive=lib/clang/$MAJOR/lib/$TARGET/libclang_rt.builtins.a
install -Dm644 "$PREFIX/$archive" "/out/$archive"
"$TARGET-clang" -O2 -fPIC -fvisibility=hidden "$@" -c /recipe/float128.c
llvm-ar r "/out/$archive" float128.o
