# shellcheck shell=bash
ACLOCAL=aclocal-1.16 AUTOMAKE=automake-1.16 autoreconf --install
[[ $LINKAGE == shared ]] || set -- --disable-shared "$@"
./configure --build="$BUILD" --prefix=/usr --libdir="/usr/$LIBDIR" --with-pic --disable-{dependency-tracking,pie} "$@"
make -C src install DESTDIR="$DESTDIR"
make install-pkgconfigDATA DESTDIR="$DESTDIR"
