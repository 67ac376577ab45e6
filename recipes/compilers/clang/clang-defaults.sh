#!/bin/bash
# Writes the file that makes a plain TRIPLE-clang build for the sysroot. The arguments choose the CPU.
# It uses the runtime libraries of the GCC under PREFIX, or LLVM's own if there is none.
set -euo pipefail
PATH=$PREFIX/bin:$PATH
mkdir /out/bin
exec >"/out/bin/$TARGET.cfg"

from_config() { echo "<CFGDIR>/$(realpath --relative-to="$PREFIX/bin" "$1")"; }
printf '%s\n' "--sysroot=<CFGDIR>/../$TARGET/sysroot" -fuse-ld=lld "$@"
# Clang finds the linker wrappers and our start-up files in this folder.
echo "-B<CFGDIR>/../$TARGET/clang"

# Before 2.23, glibc's loader assumes that .rel.dyn and .rel.plt are adjacent when it binds every symbol at once. On
# ARM, lld would put the unwinding index between them.
if [[ $TARGET == arm*-gnu* ]]; then
  mkdir -p "/out/$TARGET/clang"
  echo 'SECTIONS { .rel.dyn : { *(.rel.dyn) } .rel.plt : { *(.rel.plt) } } INSERT BEFORE .text;' \
    >"/out/$TARGET/clang/relocations.ld"
  echo "-T <CFGDIR>/../$TARGET/clang/relocations.ld"
fi

if [[ ${HARDENED-} ]]; then
  install -Dm644 -t "/out/$TARGET/clang" /recipe/fortify.h
  printf '%s\n' -fstack-protector-strong "-imacros <CFGDIR>/../$TARGET/clang/fortify.h"
fi

if [[ ! -e $PREFIX/bin/$TARGET-gcc ]]; then
  printf '%s\n' --rtlib=compiler-rt --unwindlib=libunwind -stdlib=libc++
  exit 0
fi

found() { "$TARGET-gcc" -print-file-name="$1"; }
libgcc=$(found libgcc.a)
echo "--gcc-install-dir=$(from_config "${libgcc%/*}")"
if [[ -e $PREFIX/bin/$TARGET-g++ ]]; then
  for folder in $("$TARGET-g++" -xc++ -E -v /dev/null 2>&1 | grep '^ /[^ ]*/c++[^ ]*$'); do
    echo "-stdlib++-isystem $(from_config "$folder")"
  done
fi

# Our GCC always links libatomic. A -latomic in the configuration file would make even 'clang -v' link, so libgcc.a
# becomes a linker script that adds it. The script also adds __muloti4, which Clang calls and libgcc lacks.
scripts=$TARGET/clang
mkdir -p "/out/$scripts"
"$TARGET-gcc" -O2 -fPIC -fvisibility=hidden -c /recipe/overflow.c
"$TARGET-ar" rcD "/out/$scripts/liboverflow.a" overflow.o
[[ $(found libatomic.a) != /* ]] || atomic='AS_NEEDED(-latomic)'
echo "GROUP($(realpath -m --relative-to="$PREFIX/$scripts" "$libgcc") liboverflow.a ${atomic-})" >"/out/$scripts/libgcc.a"
echo "-L<CFGDIR>/../$scripts"
