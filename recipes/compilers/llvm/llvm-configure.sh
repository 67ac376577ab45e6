# shellcheck shell=bash
# shellcheck disable=SC2034
# Shared by the builds of LLVM's runtimes.
set -euo pipefail
# shellcheck source=recipes/common/source.sh
source /recipe/source.sh
PATH=$PREFIX/bin:$PATH
# Before 2.16, glibc's <assert.h> lacks static_assert.
c11=-Dstatic_assert=_Static_assert
# compiler-rt knows some machines by other names. It gets that name, and Clang gets the real one after it.
compiler_rt_triple=${COMPILER_RT_MACHINE-${TARGET%%-*}}-${TARGET#*-}

configure() {
  cmake -Wno-dev -DCMAKE_BUILD_TYPE=Release -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR="${TARGET%%-*}" \
    -DCMAKE_{C,ASM}_COMPILER="$PREFIX/bin/clang" -DCMAKE_CXX_COMPILER="$PREFIX/bin/clang++" \
    -DCMAKE_{C,CXX,ASM}_COMPILER_TARGET="$TARGET" -DCMAKE_AR="$PREFIX/bin/llvm-ar" \
    -DCMAKE_RANLIB="$PREFIX/bin/llvm-ranlib" -DCMAKE_NM="$PREFIX/bin/llvm-nm" -DCMAKE_INSTALL_PREFIX=/out \
    -DCMAKE_PROJECT_INCLUDE=/recipe/no-warning-checks.cmake -DCMAKE_{RULE,TARGET}_MESSAGES=OFF -DCMAKE_INSTALL_MESSAGE=NEVER --no-warn-unused-cli \
    -DLLVM_INCLUDE_TESTS=OFF -DLLVM_ENABLE_PER_TARGET_RUNTIME_DIR=ON "$@"
}

# Makes -lNAME bring the parts of an old glibc that the archive calls. libpthread.a has to come before libc.a.
link_with_system() {
  local archive=/out/lib/$TARGET/lib$1
  mv "$archive.a" "$archive-alone.a"
  echo "INPUT(lib$1-alone.a AS_NEEDED($2))" >"$archive.a"
}
