# shellcheck shell=bash
if [[ $LINKAGE == shared ]]; then set -- --disable-static "$@"; else set -- --disable-shared "$@"; fi
BUILD_CC=$CC_FOR_BUILD CFLAGS="$CFLAGS -fno-strict-aliasing" ./configure --build="$BUILD" --prefix=/usr --libdir="/usr/$LIBDIR" \
  --with-pic --disable-{tcl,readline} --enable-{fts3,fts4,fts5,rtree,session,update-limit} CPPFLAGS="$SQLITE_OPTIONS ${CPPFLAGS-}" "$@"
# The target 'install' would compile it all again, for the shell.
make lib_install DESTDIR="$DESTDIR"
install -Dm644 -t "$DESTDIR/usr/include" sqlite3.h src/sqlite3ext.h
install -Dm644 -t "$DESTDIR/usr/$LIBDIR/pkgconfig" sqlite3.pc
