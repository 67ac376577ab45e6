#!/bin/bash
# One of the spec's libraries, built by the toolchain under PREFIX and installed under /out/usr.
# The arguments go to the build system that SYSTEM names.
set -euo pipefail
# shellcheck source=recipes/source.sh
source /recipe/source.sh
# shellcheck source=/dev/null
source "$PREFIX/activate$FAMILY"
for_build=/opt/build-compiler/bin/$BUILD
export CC_FOR_BUILD=$for_build-gcc CXX_FOR_BUILD=$for_build-g++ AR_FOR_BUILD=$for_build-ar

# Beside libc, where both the linker and the loader look.
for LIBDIR in "lib/$MULTIARCH" lib64 lib; do
  [[ ! -e $PREFIX/$TARGET/sysroot/usr/$LIBDIR/libc.so ]] || break
done
export LIBDIR DESTDIR=/out SOURCE=/build/src/$SUBDIRECTORY

prepare_source
# The spec's variables come last, and so win.
readarray -td '' variables </recipe/variables
((${#variables[@]} == 0)) || export "${variables[@]}"

case $SYSTEM in
cmake)
  cmake -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX=/usr -DCMAKE_INSTALL_LIBDIR="$LIBDIR" \
    -DCMAKE_POSITION_INDEPENDENT_CODE=ON "$@" -S "$SOURCE" -B .
  make install
  ;;
autotools)
  "$SOURCE/configure" --build="$BUILD" --host="$TARGET" --prefix=/usr --libdir="/usr/$LIBDIR" "$@"
  make
  make DESTDIR=/out install
  ;;
meson)
  meson setup --cross-file "$PREFIX/meson-cross$FAMILY.ini" --buildtype=release --wrap-mode=nodownload \
    --prefix=/usr --libdir="$LIBDIR" "$@" . "$SOURCE"
  # This Ninja cannot join make's job server.
  ninja -j1 install
  ;;
script)
  cd "$SOURCE"
  bash -e /recipe/script "$@"
  ;;
esac

find /out -name '*.la' -delete
if [[ -z $(find /out ! -type d -print -quit) ]]; then
  echo "error: nothing was installed under \$DESTDIR."
  exit 1
fi
