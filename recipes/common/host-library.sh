#!/bin/bash
# One of GMP, MPFR, MPC and ISL, as a static library for the machine that runs the compilers.
# shellcheck source=recipes/common/prelude.sh
source /recipe/prelude.sh

prepare_source
CPPFLAGS=-I$PREFIX/include LDFLAGS="$LDFLAGS -L$PREFIX/lib" \
  ../src/configure --build="$BUILD" --host="$HOST" --prefix="$PREFIX" \
  --disable-shared --enable-static --with-pic --disable-dependency-tracking "$@"
# ISL's default target also builds its test programs, which take longer than the library.
make noinst_PROGRAMS=
make noinst_PROGRAMS= DESTDIR=/out install
rm -rf "/out$PREFIX/share"
make_relocatable
