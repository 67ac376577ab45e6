#!/bin/bash
# One of LLVM's runtimes for TARGET, built by the Clang under PREFIX.
# The argument is builtins, gpu-builtins or libc++.
# shellcheck source=recipes/llvm/llvm-configure.sh
source /recipe/llvm-configure.sh

builtins() {
  # Nothing can be linked before the builtins exist, so CMake's checks build static libraries.
  configure -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY -DCOMPILER_RT_DEFAULT_TARGET_ONLY=ON "$@" \
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON ../src/compiler-rt/lib/builtins
  sed -nE 's/\\(.)/\1/g; s/^ *"command": "(.*)",$/\1/p' compile_commands.json | perl /recipe/compile-together.pl >together.mk
  make -f together.mk all
  make
  # compiler-rt spells some triples its own way, so the folder is named here.
  install -Dm644 -t "/out/lib/clang/$MAJOR/lib/$TARGET" lib/*/*clang_rt.*
}

target_builtins() {
  # The assembly for i386 takes SSE2 for granted. The same functions are there in C.
  sed -i '/^ *i386\/float.*\.S$/d' ../src/compiler-rt/lib/builtins/CMakeLists.txt
  local flags=--target=$TARGET
  # Without this macro, the routines for powers and complex numbers expect their arguments in the integer registers.
  [[ $TARGET != *eabihf ]] || flags+=' -DCOMPILER_RT_ARMHF_TARGET'
  builtins -DCOMPILER_RT_EXCLUDE_ATOMIC_BUILTIN=OFF -DCMAKE_{C,CXX,ASM}_COMPILER_TARGET="$compiler_rt_triple" \
    -DCMAKE_{CXX,ASM}_FLAGS="$flags" -DCMAKE_C_FLAGS="$flags $c11"
}

libcxx() {
  local options=()
  [[ $TARGET != *-musl* ]] || options+=(-DLIBCXX_HAS_MUSL_LIBC=ON)
  # Precompiled headers are used only for these versions, since others may have more files that cannot use them. Add a
  # version once its libc++.a has the same bytes with and without them.
  [[ $MAJOR != @(19|22) ]] || options+=(-DCMAKE_PROJECT_Runtimes_INCLUDE=/recipe/precompile.cmake)
  if ! grep -qw aligned_alloc "$PREFIX/$TARGET/sysroot/usr/include/stdlib.h"; then
    options+=(-DLIBCXX_EXTRA_SITE_DEFINES=_LIBCPP_HAS_NO_C11_ALIGNED_ALLOC)
  fi
  # libc++abi goes into libc++.a. Types are compared by name, as libstdc++ does, for plug-ins that hide theirs.
  configure -DLLVM_ENABLE_RUNTIMES='libunwind;libcxxabi;libcxx' -DLLVM_DEFAULT_TARGET_TRIPLE="$TARGET" \
    -DCMAKE_EXE_LINKER_FLAGS='--unwindlib=none -nostdlib++' -DCMAKE_POSITION_INDEPENDENT_CODE=ON \
    -D{LIBUNWIND,LIBCXXABI,LIBCXX}_{ENABLE_SHARED=OFF,USE_COMPILER_RT=ON} \
    -DLIBCXX_ENABLE_STATIC_ABI_LIBRARY=ON -DLIBCXX_TYPEINFO_COMPARISON_IMPLEMENTATION=2 \
    -D{LIBUNWIND,LIBCXX}_INCLUDE_DOCS=OFF -DLIBCXX_INCLUDE_BENCHMARKS=OFF \
    -DLIBUNWIND_INSTALL_HEADERS=OFF -DLIBUNWIND_HIDE_SYMBOLS=ON -DCMAKE_C_FLAGS="$c11" -DCMAKE_CXX_FLAGS=-w "${options[@]}" ../src/runtimes
  # Otherwise CMake starts once for each header that it copies.
  mkdir -p include/c++/v1
  cp -r ../src/libcxx/include/. include/c++/v1
  make generate-cxx-headers
  # CMake would build one library after the other, and each has one file that takes long.
  printf '%s\n' 'both: cxx_experimental/fast cxx_static' 'cxx_experimental/fast cxx_static: ; +@make $@' | make -f -
  make install
  link_with_system unwind -lpthread
}

prepare_source
case $1 in
builtins) target_builtins ;;
gpu-builtins) builtins -DCMAKE_{C,CXX,ASM}_FLAGS="-nogpulib -flto" -C ../src/compiler-rt/cmake/caches/GPU.cmake ;;
libc++) libcxx ;;
esac
