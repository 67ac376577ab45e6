#!/bin/bash
# gdb for every target. PREFIX already holds Python, which gdb then looks for beside itself.
# shellcheck source=recipes/common/prelude.sh
source /recipe/prelude.sh

prepare_source
# gdb is built with -O1, as -O2 takes half as long again to compile.
export CXXFLAGS="$CXXFLAGS -O1" CPPFLAGS="-I$PREFIX/include" LDFLAGS="$LDFLAGS -L$PREFIX/lib -Wl,-rpath,$PREFIX/lib"
../src/configure --build="$BUILD" --host="$HOST" --prefix="$PREFIX" --with-gmp=/opt/libraries --with-mpfr=/opt/libraries \
  --with-python="$PREFIX/bin/python3" --with-expat --with-curses --enable-64-bit-bfd --disable-{nls,sim,werror,build-warnings} \
  --disable-{gdbserver,unit-tests,source-highlight,libbacktrace,dependency-tracking} \
  --without-{babeltrace,debuginfod,guile,intel-pt,libiconv-prefix,lzma,xxhash,zstd} "$@"
make MAKEINFO=true configure-gdb
# Every file includes this header first.
header=../../src/gdb/defs.h.gch
make -C gdb --eval="$header:; \$(CXX) \$(CXX_DIALECT) \$(INTERNAL_CFLAGS) \$(CXXFLAGS) -x c++-header -c /dev/null -o \$@" $header
make MAKEINFO=true TARGET-gdb=gdb all-gdb
install -D gdb/gdb "/out$PREFIX/bin/gdb"
make -C gdb/data-directory DESTDIR=/out install
make_relocatable
