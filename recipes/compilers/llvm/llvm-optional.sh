#!/bin/bash
# One of the runtimes of llvm.with, which the argument names.
# shellcheck source=recipes/llvm/llvm-configure.sh
source /recipe/llvm-configure.sh

# compiler-rt's archives of the given names.
archives() {
  configure -DCOMPILER_RT_DEFAULT_TARGET_ONLY=ON -DCMAKE_{C,CXX,ASM}_COMPILER_TARGET="$compiler_rt_triple" \
    -DCMAKE_{C,ASM}_FLAGS="--target=$TARGET" -DCMAKE_CXX_FLAGS="--target=$TARGET ${CXXFLAGS-}" \
    -DCOMPILER_RT_SANITIZERS_TO_BUILD=asan \
    -DCOMPILER_RT_BUILD_{BUILTINS,CTX_PROFILE,GWP_ASAN,LIBFUZZER,MEMPROF,ORC,XRAY}=OFF \
    -DCOMPILER_RT_USE_BUILTINS_LIBRARY=ON -DLLVM_ENABLE_RUNTIMES=compiler-rt ../src/runtimes
  local name targets=()
  make help >targets
  for name in "$@"; do targets+=("$(grep -om1 "clang_rt\.$name-[a-z0-9_]*$" targets)"); done
  make "${targets[@]}"
  find . -name 'libclang_rt.*.a' -exec install -Dm644 -t "/out/lib/clang/$MAJOR/lib/$TARGET" {} +
  mkdir "/out/lib/clang/$MAJOR/include"
  cp -r ../src/compiler-rt/include/{profile,sanitizer} "/out/lib/clang/$MAJOR/include"
}

openmp() {
  # Its tests and manual are not unpacked.
  find ../src/openmp -name CMakeLists.txt -exec sed -i -E '/add_subdirectory\((test|unittests|docs)\)/d' {} +
  # libomp aborts when it finds another libomp in the process. Ours shares no symbol with others, so it registers under
  # its own name.
  sed -i "s/__KMP_REGISTERED_LIB_/__KMP_ROOTSMITH_${MAJOR}_/" ../src/openmp/runtime/src/kmp_runtime.cpp
  configure -DLLVM_ENABLE_RUNTIMES=openmp -DLLVM_DEFAULT_TARGET_TRIPLE="$TARGET" -DCMAKE_POSITION_INDEPENDENT_CODE=ON \
    -DLIBOMP_{ENABLE_SHARED,OMPT_SUPPORT,OMPD_SUPPORT,USE_ITT_NOTIFY}=OFF \
    -DCLANG_VERSION_MAJOR="$MAJOR" -DOPENMP_ENABLE_{LIBOMPTARGET,OMPT_TOOLS}=OFF ../src/runtimes
  make omp
  install -Dm644 -t "/out/lib/$TARGET" "$(find . -name libomp.a)"
  install -Dm644 -t "/out/lib/clang/$MAJOR/include" "$(find . -name omp.h)"
  link_with_system omp '-lpthread -ldl -lrt -lm'
}

prepare_source
case $1 in
profile) archives profile ;;
ubsan) archives ubsan_standalone{,_cxx} ;;
asan) archives asan{,_cxx,_static} ubsan_standalone{,_cxx} ;;
openmp) openmp ;;
esac
