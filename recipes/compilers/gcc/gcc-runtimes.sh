#!/bin/bash
# libgcc, libstdc++ and the other target libraries, built by the installed compiler.
# shellcheck source=recipes/common/prelude.sh
source /recipe/prelude.sh
# shellcheck source=recipes/gcc/gcc-configure.sh
source /recipe/gcc-configure.sh
# shellcheck source=recipes/gcc/gcc-rules.sh
source /recipe/gcc-rules.sh

sysroot=$PREFIX/$TARGET/sysroot
# A program is marked as having control-flow protection only if every object in it is.
export FCFLAGS="-O2 -g0${CONTROL_FLOW:+ $CONTROL_FLOW}"
# The archives also become shared libraries, and libstdc++ ignores --with-pic.
export CFLAGS_FOR_TARGET="$FCFLAGS -fPIC" CXXFLAGS_FOR_TARGET="$FCFLAGS -fPIC"
# With --with-pic, the static libasan would take itself for the shared one, and refuse to start.
CXXFLAGS_FOR_TARGET+=' -DASAN_DYNAMIC=0'
export LDFLAGS_FOR_TARGET=-Wl,-rpath-link=$sysroot/lib/$MULTIARCH:$sysroot/usr/lib/$MULTIARCH

prepare_source
for patch_file in /recipe/*.patch; do
  if [[ -e $patch_file ]] && try_patch "$patch_file" --dry-run --fuzz=0 >/dev/null; then apply_patch "$patch_file"; fi
done
configure_gcc --with-pic --disable-libstdcxx-pch --disable-dependency-tracking \
  --disable-libitm --disable-libssp --disable-libvtv "$@"

# Stand in for the compiler's build folder, which the libraries expect beside their own.
mkdir -p gcc/include
cp /generated/* gcc
for pair in gcc:xgcc g++:xg++ gfortran:gfortran as:as ld:collect-ld nm:nm; do
  ln -s "$PREFIX/bin/$TARGET-${pair%:*}" "gcc/${pair#*:}"
done
{ "$TARGET-gcc" -dumpspecs && default_cpu_rule && multiarch_rules; } >gcc/specs
compiler_is_done=(-o maybe-all-gcc -o maybe-install-gcc MAKEINFO=true)

make "${compiler_is_done[@]}" all-target
make "${compiler_is_done[@]}" DESTDIR=/out install-target
make_relocatable
