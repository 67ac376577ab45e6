#!/bin/bash
# musl for TARGET, by the Clang under PREFIX. The argument is what to make: install-headers or install-libs.
set -euo pipefail
# shellcheck source=recipes/common/source.sh
source /recipe/source.sh
PATH=$PREFIX/bin:$PATH

prepare_source
export CC=$TARGET-clang AR=llvm-ar RANLIB=llvm-ranlib
../src/configure --target="$TARGET" --prefix=/usr --disable-wrapper CFLAGS=-fstack-protector-strong \
  LIBCC="$($CC -print-libgcc-file-name)"
if [[ $1 == install-libs ]]; then
  make obj/include/bits/{alltypes,syscall}.h obj/src/internal/version.h
  make --dry-run all | perl /recipe/compile-together.pl >together.mk
  make -f together.mk all
fi
make DESTDIR=/out "$1"
