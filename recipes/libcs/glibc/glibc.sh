#!/bin/bash
# glibc for TARGET, by Debian's cross compiler. The first argument is what to make: headers or libraries.
# The others are the compiler's flags for the CPU. It has Debian's folders, which every toolchain here knows.
set -euo pipefail
# shellcheck source=recipes/common/source.sh
source /recipe/source.sh
what=$1
shift

# LLVM's builtins and start-up files under GCC's names, where the cross compiler's own are too new for the CPU.
use_own_helpers() {
  local built name
  built=$(echo /helpers/lib/clang/*/lib/*)
  mkdir /build/helpers
  cp "$built/libclang_rt.builtins.a" /build/helpers/libgcc.a
  # No library of glibc's unwinds by itself.
  echo '!<arch>' >/build/helpers/libgcc_eh.a
  for name in crtbegin{,S,T} crtend{,S}; do cp "$built/clang_rt.${name%[ST]}.o" "/build/helpers/$name.o"; done
  CC+=' -B/build/helpers'
}

configure() {
  local flags=-O2
  # Until 2.33 scanf breaks the rules of aliasing, and from GCC 11 it then reads no field width.
  ! grep -Eq 'VERSION "2\.([12][0-9]|3[0-2])\b' ../src/version.h || flags+=' -fno-strict-aliasing'
  # These make only programs, tests, translations and locales.
  sed -Ei '/^all-subdirs =/,/^$/ s/ (conform|localedata|po|support|timezone)\b//g' ../src/Makeconfig
  cat >configparms <<END
slibdir = /lib/$MULTIARCH
libdir = /usr/lib/$MULTIARCH
rtlddir = ${LOADER%/*}
complocaledir = /usr/lib/locale
install_root = /out
build-programs = no
CFLAGS = $flags -w
END
  CXX=false AUTOCONF=false MAKEINFO=: CFLAGS=-O2 ../src/configure --build="$BUILD" --host="$TARGET" --prefix=/usr \
    --with-headers=/kernel/usr/include --enable-stack-protector=strong --without-selinux --disable-build-nscd --disable-werror
}

headers() { make --silent install-bootstrap-headers=yes install-headers; }

# The locale is compiled by this glibc's own localedef, since the file format depends on the version and the machine.
add_locale() {
  local qemu=(/runner/libexec/qemu-*)
  make --silent -C ../src/locale objdir="$PWD" build-programs=yes "$PWD/locale/localedef"
  mkdir -p /out/usr/lib/locale
  I18NPATH=../src/localedata "${qemu[0]}" elf/ld.so --library-path . locale/localedef --quiet -c --no-archive \
    -f ../src/localedata/charmaps/UTF-8 -i ../src/localedata/locales/C /out/usr/lib/locale/C.utf8
}

libraries() {
  make --silent
  make --silent install
  add_locale
  rm -rf /out/{etc,sbin,var} /out/usr/{bin,libexec,sbin,share}
}

export CC="$TOOLS-gcc $*"
for tool in AR NM OBJCOPY OBJDUMP READELF; do export "$tool=$TOOLS-${tool,,}"; done
[[ ! -d /helpers ]] || use_own_helpers
prepare_source
configure
"$what"
