# shellcheck shell=bash
[[ $LINKAGE == shared ]] || set -- --static "$@"
# lld refuses a version script that names a symbol which is not there, as that of configure's test does.
CFLAGS="$CFLAGS -fPIC" LDSHARED="$CC $LDFLAGS -shared -Wl,-soname,libz.so.1,--version-script,zlib.map,--undefined-version" \
  ./configure --prefix=/usr --libdir="/usr/$LIBDIR" "$@"
make install
