# shellcheck shell=bash
cp -a /tcl /build/tcl
(cd /build/tcl/unix && CFLAGS=-O1 tcl_cv_strtod_buggy=ok ac_cv_func_strtod=yes ./configure --build="$BUILD" --disable-shared &&
  make libtcl8.6.a)
BUILD_CC=$CC_FOR_BUILD CFLAGS='-O1 -fno-strict-aliasing' ./configure --build="$BUILD" --disable-{shared,tcl,readline} \
  --enable-{fts3,fts4,fts5,rtree,session,update-limit} CPPFLAGS="$SQLITE_OPTIONS -I/build/tcl/generic -I/zlib"
# testfixture compiles the library anew, with the same options and its own hooks.
make testfixture LIBTCL="/build/tcl/unix/libtcl8.6.a -lm -ldl -lpthread $(echo /zlib/{adler32,crc32,deflate,inf*,trees,zutil}.c)"
run() { (cd "$(mktemp -d)" && TCL_LIBRARY=/build/tcl/library $RUN /build/src/testfixture "/build/src/$1"); }
# All 1,200 test files would take hours under QEMU.
for_each run test/{select[1-8],where,where[2-7],join,join[2-5],insert,update,delete,index,trigger[1-3],func,json10[1-4],wal,fts3{aa,ab,expr,near},fts4aa}.test \
  ext/{fts5/test/fts5a[ab],rtree/rtree1,session/session1}.test
