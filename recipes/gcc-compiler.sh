#!/bin/bash
# GCC's compilers and LTO plugin, without anything that runs on the target.
# shellcheck source=recipes/prelude.sh
source /recipe/prelude.sh
# shellcheck source=recipes/gcc-configure.sh
source /recipe/gcc-configure.sh

prepare_source
configure_gcc "$@"
make MAKEINFO=true all-gcc
make MAKEINFO=true DESTDIR=/out install-gcc

# lto-dump is a debugging aid as large as a compiler; install-tools holds the install folder.
rm -rf "/out$PREFIX/bin/$TARGET-lto-dump" "/out$PREFIX"/lib*/gcc/"$TARGET"/*/install-tools
make_relocatable

# libgcc compiles against these generated descriptions of the target.
mkdir /out/generated
cp gcc/libgcc.mvars gcc/*.h /out/generated
rm -f /out/generated/gt-*.h /out/generated/gtype-*.h
