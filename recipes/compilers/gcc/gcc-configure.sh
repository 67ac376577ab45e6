# shellcheck shell=bash
# The compiler and its runtime libraries are separate steps over the same configuration.
configure_gcc() {
  ../src/configure --build="$BUILD" --host="$HOST" --target="$TARGET" --prefix="$PREFIX" \
    --program-prefix="$TARGET-" --with-sysroot="$PREFIX/$TARGET/sysroot" --enable-multiarch \
    --with-gmp=/opt/libraries --with-mpfr=/opt/libraries --with-mpc=/opt/libraries \
    --with-isl=/opt/libraries --without-zstd --enable-checking=release --enable-linker-build-id \
    --disable-bootstrap --disable-nls --disable-libcc1 --disable-c++tools "$@"
}
