# shellcheck shell=bash
# musl lacks these three functions, and only elfutils' programs need them.
export ac_cv_search_{argp_parse,fts_close,_obstack_free}='none required'
CFLAGS="$CFLAGS -fPIC -Wno-error" ./configure --build="$BUILD" --prefix=/usr --libdir="/usr/$LIBDIR" \
  --disable-{debuginfod,demangler,libdebuginfod,nls} --without-{bzlib,lzma,zstd} "$@"
make -C lib libeu_a_OBJECTS=eu-search.o
make -C libelf install DESTDIR="$DESTDIR"
# libelf.a needs this object, but does not contain it.
"$AR" rD "$DESTDIR/usr/$LIBDIR/libelf.a" lib/eu-search.o
install -Dm644 -t "$DESTDIR/usr/$LIBDIR/pkgconfig" config/libelf.pc
