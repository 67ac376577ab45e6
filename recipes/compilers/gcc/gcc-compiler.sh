#!/bin/bash
# GCC's compilers and LTO plugin, without anything that runs on the target.
# shellcheck source=recipes/common/prelude.sh
source /recipe/prelude.sh
# shellcheck source=recipes/gcc/gcc-configure.sh
source /recipe/gcc-configure.sh

# GCC marks precompiled headers with a checksum of its own objects and archives. That checksum is not reproducible,
# because the build compiler's ar dates each archive's index. This replaces it with a checksum of the finished program.
take_checksum_over_program() {
  local program=$1 generated=$2
  perl -0777 -i -pe '
    BEGIN {
      my ($numbers) = shift =~ /\{(.*)\}/s;
      $old = pack "C16", map { oct } $numbers =~ /\w+/g;
    }
    $at = index $_, $old;
    $at >= 0 or die "error: $ARGV lacks its checksum\n";
    substr($_, $at, 16) = "\0" x 16;
    open my $sum, "|-", "md5sum >checksum" or die;
    print $sum $_;
    close $sum or die;
    substr($_, $at, 16) = pack "H32", `cat checksum`;' "$(<"$generated")" "$program"
}

# lto-dump is a debugging aid as large as a compiler.
shorten_build() (
  cd /build/src/gcc
  sed -i -e '/^lto:/s/ [$](LTO_DUMP_EXE)//' -e '/^lto.install-common:/{n;N;d}' lto/Make-lang.in
  sed -i 's|^COMPILE.base = |&perl /recipe/gcc-object.pl $@ $< |' Makefile.in
  shopt -s nullglob
  perl /recipe/gcc-object.pl --survey {,{analyzer,c,c-family,cp,diagnostics,fortran,lto}/}*.{c,cc}
)

# GCC 11 has C that later compilers refuse.
lenient=-Wno-error=incompatible-pointer-types
CFLAGS+=" $lenient" CFLAGS_FOR_BUILD+=" $lenient"
LDFLAGS+=${PROFILE_LINK_FLAGS:+ $PROFILE_LINK_FLAGS}
prepare_source
shorten_build
configure_gcc "$@"
# libcpp gets the profile flags here. gcc-object.pl gives them to the rest of GCC.
if [[ ${PROFILE_FLAGS-} ]]; then
  make configure-libcpp
  [[ ! -d /profile ]] || cp -r /profile/. .
  make all-libcpp CXXFLAGS="$CXXFLAGS $PROFILE_FLAGS -frandom-seed=0"
fi
make MAKEINFO=true all-gcc
make MAKEINFO=true DESTDIR=/out install-gcc

# The files in install-tools contain the absolute install path.
rm -rf "/out$PREFIX"/lib*/gcc/"$TARGET"/*/install-tools
for generated in gcc/*-checksum.c*; do
  take_checksum_over_program "/out$PREFIX"/lib*/gcc/"$TARGET"/*/"$(basename "${generated%-checksum.*}")" "$generated"
done
make_relocatable

# libgcc compiles against these generated descriptions of the target.
mkdir /out/generated
cp gcc/libgcc.mvars gcc/*.h /out/generated
rm -f /out/generated/gt-*.h /out/generated/gtype-*.h
