#!/bin/bash
# shellcheck source=recipes/common/prelude.sh
source /recipe/prelude.sh

prepare_source
# Without --enable-targets, gold is compiled for every architecture.
# Its s390x part needs the 31-bit one, which is obsolete from 2.47 on.
targets=$TARGET
if [[ $TARGET == s390x-* ]]; then
  targets+=,s390-unknown-linux-gnu
  set -- --enable-obsolete "$@"
fi
../src/configure --build="$BUILD" --host="$HOST" --target="$TARGET" --prefix="$PREFIX" \
  --program-prefix="$TARGET-" --with-sysroot="$PREFIX/$TARGET/sysroot" \
  --enable-targets="$targets" --disable-nls --disable-gprofng --disable-dependency-tracking \
  --disable-build-warnings --without-zstd --without-debuginfod --without-msgpack "$@"
make MAKEINFO=true
make MAKEINFO=true DESTDIR=/out install
make_relocatable
