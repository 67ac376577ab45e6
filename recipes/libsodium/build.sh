# shellcheck shell=bash
ACLOCAL=aclocal-1.16 AUTOMAKE=automake-1.16 autoreconf --install
[[ $LINKAGE == shared ]] || set -- --disable-shared "$@"
# Only its portable code. The audit cannot follow how it picks the rest, and configure looks for each by these flags.
for flag in msse3 mssse3 msse4_1 mavx mavx2 mavx512f maes mpclmul mrdrnd; do export "ax_cv_check_cflags___$flag=no"; done
./configure --build="$BUILD" --prefix=/usr --libdir="/usr/$LIBDIR" --with-pic --disable-{asm,dependency-tracking,pie} "$@"
make -C src install DESTDIR="$DESTDIR"
make install-pkgconfigDATA DESTDIR="$DESTDIR"
