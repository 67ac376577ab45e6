#!/bin/bash
# One of LLVM's runtimes for TARGET, built by the Clang under PREFIX: builtins, gpu-builtins or libc++.
set -euo pipefail
# shellcheck source=recipes/common/source.sh
source /recipe/source.sh
PATH=$PREFIX/bin:$PATH
# Before 2.16, glibc's <assert.h> lacks it.
c11=-Dstatic_assert=_Static_assert

configure() {
  cmake -Wno-dev -DCMAKE_BUILD_TYPE=Release -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR="${TARGET%%-*}" \
    -DCMAKE_{C,ASM}_COMPILER="$PREFIX/bin/clang" -DCMAKE_CXX_COMPILER="$PREFIX/bin/clang++" \
    -DCMAKE_{C,CXX,ASM}_COMPILER_TARGET="$TARGET" -DCMAKE_AR="$PREFIX/bin/llvm-ar" \
    -DCMAKE_RANLIB="$PREFIX/bin/llvm-ranlib" -DCMAKE_NM="$PREFIX/bin/llvm-nm" -DCMAKE_INSTALL_PREFIX=/out \
    -DLLVM_INCLUDE_TESTS=OFF -DLLVM_ENABLE_PER_TARGET_RUNTIME_DIR=ON "$@"
}

builtins() {
  # Nothing can be linked before they exist.
  configure -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY -DCOMPILER_RT_DEFAULT_TARGET_ONLY=ON "$@" \
    ../src/compiler-rt/lib/builtins
  make
  # compiler-rt spells some triples its own way, so the folder is named here.
  install -Dm644 -t "/out/lib/clang/$MAJOR/lib/$TARGET" lib/*/*clang_rt.*
}

target_builtins() {
  # compiler-rt knows some machines by other names. It gets that name, and Clang gets the real one after it.
  local triple=${COMPILER_RT_MACHINE-${TARGET%%-*}}-${TARGET#*-}
  builtins -DCOMPILER_RT_EXCLUDE_ATOMIC_BUILTIN=OFF -DCMAKE_{C,CXX,ASM}_COMPILER_TARGET="$triple" \
    -DCMAKE_{CXX,ASM}_FLAGS="--target=$TARGET" -DCMAKE_C_FLAGS="--target=$TARGET $c11"
}

libcxx() {
  local options=()
  [[ $TARGET != *-musl* ]] || options+=(-DLIBCXX_HAS_MUSL_LIBC=ON)
  if ! grep -qw aligned_alloc "$PREFIX/$TARGET/sysroot/usr/include/stdlib.h"; then
    options+=(-DLIBCXX_EXTRA_SITE_DEFINES=_LIBCPP_HAS_NO_C11_ALIGNED_ALLOC)
  fi
  # libc++abi goes into libc++.a. Each shared library then has its own copy of a type's
  # type_info, so types are compared by name.
  configure -DLLVM_ENABLE_RUNTIMES='libunwind;libcxxabi;libcxx' -DLLVM_DEFAULT_TARGET_TRIPLE="$TARGET" \
    -DCMAKE_EXE_LINKER_FLAGS='--unwindlib=none -nostdlib++' -DCMAKE_POSITION_INDEPENDENT_CODE=ON \
    -D{LIBUNWIND,LIBCXXABI,LIBCXX}_{ENABLE_SHARED=OFF,USE_COMPILER_RT=ON} \
    -DLIBCXX_ENABLE_STATIC_ABI_LIBRARY=ON -DLIBCXX_TYPEINFO_COMPARISON_IMPLEMENTATION=2 \
    -D{LIBUNWIND,LIBCXX}_INCLUDE_DOCS=OFF -DLIBCXX_INCLUDE_BENCHMARKS=OFF \
    -DLIBUNWIND_INSTALL_HEADERS=OFF -DCMAKE_C_FLAGS="$c11" "${options[@]}" ../src/runtimes
  make install
}

prepare_source
case $1 in
builtins) target_builtins ;;
gpu-builtins) builtins -DCMAKE_{C,CXX,ASM}_FLAGS="-nogpulib -flto" -C ../src/compiler-rt/cmake/caches/GPU.cmake ;;
libc++) libcxx ;;
esac
