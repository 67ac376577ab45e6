#!/bin/bash
# Compiles programs as a user would, with no special flags, and runs them on the untouched sysroot.
# The arguments name the checks that must pass. Leaves the list of what works in /out/features.
set -euo pipefail
PATH=$PREFIX/bin:$PATH
export LD_BIND_NOW=1 CXX=${CXX-false} FC=${FC-false}
cp /recipe/trial/* .
# shellcheck source=recipes/trial/tools.sh
source tools.sh

# A broken loader may spin for ever.
run() { [[ $(timeout --verbose 300 "$TARGET-run" "./$1") == ok ]]; }
build_and_run() {
  "$@" -o "trial-$check" && run "trial-$check"
}

# Checks that a program and its library share one copy of the named function. Further arguments link its runtime.
has_one() {
  local flags=("-DFUNCTION=\"$1\"" -fPIC same-runtime.c "${@:2}")
  "$CC" -DPART -shared "${flags[@]}" -o part.so && build_and_run "$CC" ./part.so "${flags[@]}" && return
  echo "error: a program and its library do not share $1." && false
}
has_one_cxx_runtime() {
  "$CXX" -DPART -fPIC -c state.cc && "$CXX" -shared state.o -o linked.so && cp linked.so plugin.so &&
    build_and_run "$CXX" state.cc ./linked.so -ldl && return
  echo "error: a program, its library and its plug-in do not share one C++ runtime." && false
}

check_c() {
  build_and_run "$CC" -O2 basics.c -lm &&
    { [[ $("$CC" -print-file-name=libatomic.a) != /* ]] || has_one __atomic_compare_exchange; }
}
check_static() { build_and_run "$CC" -O2 -static basics.c -lm; }
throws_from_plugin() {
  "$CXX" "$@" -shared -fPIC -Wl,-z,text thrower.cc -o thrower.so &&
    build_and_run "$CXX" "$@" -std=c++20 modern.cc -ldl
}
check_c++() { throws_from_plugin && has_one_cxx_runtime; }
check_thin-lto() { throws_from_plugin -O2 -flto=thin; }
check_fortran() {
  "$FC" -shared -fPIC -Wl,-z,text numbers.f90 -o numbers.so && build_and_run "$FC" numbers.f90 &&
    has_one _gfortran_st_write -lgfortran
}
check_lto() {
  "$CC" -O2 -flto -c basics.c &&
    "$AR" rc libbasics.a basics.o && "$RANLIB" libbasics.a &&
    [[ $("$NM" libbasics.a) == *' T main'* ]] &&
    build_and_run "$CC" -O2 -flto libbasics.a -lm
}
check_tls() { build_and_run "$CC" -DTLS -pthread features.c; }
# A derived glibc runs as its newer base, which would pass this.
check_ifunc() { [[ -z ${LACKS_IFUNC-} ]] && build_and_run "$CC" -DIFUNC features.c; }
check_openmp() { build_and_run "$CC" -fopenmp features.c && has_one omp_get_thread_num -fopenmp; }
check_profile() {
  local reader=("$TARGET-gcov")
  [[ $CC != *clang ]] || reader=(llvm-cov gcov)
  "$CC" --coverage -c basics.c -o counted.o && build_and_run "$CC" --coverage counted.o -lm &&
    [[ $("${reader[@]}" counted.gcda) == *'Lines executed:'[1-9]* ]] || return
  [[ $CC == *clang ]] || return 0
  build_and_run "$CC" -fprofile-instr-generate -fcoverage-mapping basics.c -lm &&
    llvm-profdata merge default.profraw -o merged &&
    [[ $(llvm-cov export --format=lcov --instr-profile=merged "trial-$check") == *FNDA:1,main* ]]
}
check_ubsan() {
  local report
  report=$(build_and_run "$CC" -fsanitize=undefined -DOVERFLOW features.c 2>&1) &&
    [[ $report == *'signed integer overflow'* ]] && return
  echo "$report" && false
}
# AddressSanitizer is only linked: its shadow memory does not suit every QEMU.
check_sanitizers() {
  "$CC" -fsanitize=address basics.c -lm -o address && check_ubsan
}
check_mold() { links_with mold && grep -q 'mold [0-9]' by-mold && "$CC" -fuse-ld=mold -shared -fPIC basics.c -o mold.so; }
# QEMU has no ptrace, so gdbserver is only started.
check_gdb() {
  "$CXX" -g numbers.cc -o numbers &&
    timeout 300 "$TARGET-debug" -batch -ex 'break shown' -ex continue -ex up -ex 'print numbers' -- ./numbers 2>&1 |
    tee /dev/stderr | grep 'std::vector of length 2, capacity 2 = {4, 2}' &&
    "$TARGET-run" "$PREFIX/$TARGET/debug/gdbserver" --version
}

# A derived glibc has no AddressSanitizer.
[[ $GLIBC_KIND == real ]] || set -- "${@/sanitizers/ubsan}"
checks=(c static c++ fortran lto thin-lto tls ifunc openmp profile ubsan sanitizers tools)
if [[ -e $PREFIX/bin/ld.mold ]]; then checks+=(mold) && set -- "$@" mold; fi
if [[ -e $PREFIX/bin/$TARGET-gdb ]]; then checks+=(gdb) && set -- "$@" gdb; fi

try() { if "check_$check" >"$check.log" 2>&1; then touch "$check.passed"; fi; }
# These two take as long as all the others, and share no file with them.
for check in c++ thin-lto; do try; done &
for check in "${checks[@]}"; do [[ $check == c++ || $check == thin-lto ]] || try; done
wait $!

for check in "${checks[@]}"; do
  if [[ -e $check.passed ]]; then
    echo "$check" | tee -a /out/features
  elif [[ " $* " == *" $check "* ]]; then
    cat "$check.log"
    echo "error: the $check trial failed."
    case $check in ifunc | openmp | sanitizers)
      echo "If this target cannot have it, add it to gcc.without, or take it out of llvm.with." ;;
    esac
    exit 1
  elif [[ $check == tools ]]; then
    cat tools.log
  fi
done
