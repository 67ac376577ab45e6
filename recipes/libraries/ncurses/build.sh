# shellcheck shell=bash
[[ $LINKAGE == static ]] || set -- --with-shared --without-normal "$@"
CFLAGS="$CFLAGS -fPIC" ./configure --build="$BUILD" --prefix=/usr --libdir="/usr/$LIBDIR" \
  --with-build-cc="$CC_FOR_BUILD" --enable-pc-files --with-pkg-config-libdir="/usr/$LIBDIR/pkgconfig" \
  --with-terminfo-dirs=/etc/terminfo:/lib/terminfo:/usr/share/terminfo --enable-overwrite \
  --disable-{db-install,root-access,setuid-environ,stripping} --without-{ada,cxx,cxx-binding,debug,manpages,progs,tests} "$@"
make
make install DESTDIR="$DESTDIR"
for name in ncurses curses tinfo; do
  rm -f "$DESTDIR/usr/$LIBDIR/lib$name".{a,so}
  echo 'INPUT(-lncursesw)' >"$DESTDIR/usr/$LIBDIR/lib$name.so"
done
