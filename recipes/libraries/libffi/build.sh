# shellcheck shell=bash
# Package scripts have not run, so aclocal and automake exist only under their versioned names.
ACLOCAL=aclocal-1.16 AUTOMAKE=automake-1.16 autoreconf --install
[[ $LINKAGE == shared ]] || set -- --disable-shared "$@"
./configure --build="$BUILD" --prefix=/usr --libdir="/usr/$LIBDIR" --with-pic \
  --disable-{builddir,docs,multi-os-directory} "$@"
make install DESTDIR="$DESTDIR"
