# shellcheck shell=bash
cmake -B out -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX=/usr -DCMAKE_INSTALL_LIBDIR="$LIBDIR" \
  -DLIBSUFFIX="${LIBDIR#lib}" -DCMAKE_POSITION_INDEPENDENT_CODE=ON "$@"
make -C out install
# Capstone installs its .pc file only together with its program.
install -Dm644 -t "$DESTDIR/usr/$LIBDIR/pkgconfig" out/capstone.pc
