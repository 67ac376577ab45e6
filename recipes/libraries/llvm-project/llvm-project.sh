# shellcheck shell=bash disable=SC2154
# The part of library.sh for LLVM's own source. The arguments come last, and so win.
build_llvm() {
  local options=() goal=install suffix=
  [[ ${_recipe[libdir]} != lib64 ]] || suffix=64
  # LLVM installs libLLVM's links first, and says nothing if their folder is missing.
  mkdir -p "/out/usr/lib$suffix"
  # Unlike a toolchain's, the build compiler's ar needs to be told of the LTO plugin.
  [[ -n ${_recipe[target]} ]] || options+=(-DCMAKE_AR="$CC-ar" -DCMAKE_RANLIB="$CC-ranlib")
  # Without a seed, GCC gives the sections of LTO objects random names.
  CFLAGS="${CFLAGS-} -frandom-seed=llvm" CXXFLAGS="${CXXFLAGS-} -frandom-seed=llvm" \
    cmake -Wno-dev -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX=/usr -DLLVM_LIBDIR_SUFFIX="$suffix" \
    -DLLVM_{BUILD,LINK}_LLVM_DYLIB=ON -DLLVM_INCLUDE_{BENCHMARKS,DOCS,EXAMPLES,TESTS}=OFF \
    -DLLVM_ENABLE_{BINDINGS,LIBEDIT,LIBXML2,TERMINFO,WARNINGS}=OFF -DLLVM_APPEND_VC_REV=OFF \
    -DCROSS_TOOLCHAIN_FLAGS_NATIVE='-DCMAKE_CXX_FLAGS_RELEASE=-O1;-DLLVM_INCLUDE_BENCHMARKS=OFF;-DLLVM_INCLUDE_DOCS=OFF;-DLLVM_INCLUDE_TESTS=OFF' \
    "${options[@]}" "$@" -S "${_recipe[source]}/llvm" -B .
  if grep -q '^LLVM_DISTRIBUTION_COMPONENTS:.*=.' CMakeCache.txt; then goal=install-distribution; fi
  # A cross build configures a second, native build for TableGen, which takes its compiler from the environment.
  use_build_compiler
  make_with_nested_jobs "$goal"
}
