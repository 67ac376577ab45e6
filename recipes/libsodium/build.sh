# shellcheck shell=bash
# Only its portable code, as the audit cannot follow how it picks the rest. No option switches that off.
sed -i -E 's/\[HAVE_([A-Z0-9]+INTRIN_H|RDRAND)\]/[UNUSED_\1]/' configure.ac
ACLOCAL=aclocal-1.16 AUTOMAKE=automake-1.16 autoreconf --install
[[ $LINKAGE == shared ]] || set -- --disable-shared "$@"
./configure --build="$BUILD" --prefix=/usr --libdir="/usr/$LIBDIR" --with-pic --disable-{asm,dependency-tracking,pie} "$@"
make -C src install DESTDIR="$DESTDIR"
make install-pkgconfigDATA DESTDIR="$DESTDIR"
