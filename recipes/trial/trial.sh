#!/bin/bash
# Compiles programs as a user would, with no special flags, and runs them on the untouched sysroot.
# The arguments name the checks that must pass. Leaves the list of what works in /out/features.
set -euo pipefail
PATH=$PREFIX/bin:$PATH
export LD_BIND_NOW=1
cp /recipe/trial/* .

run() { [[ $("$TARGET-run" "./$1") == ok ]]; }
build_and_run() {
  local compiler=$1 program=trial-$check
  shift
  "$TARGET-$compiler" "$@" -o "$program" && run "$program"
}

check_c() { build_and_run gcc -O2 basics.c -lm; }
check_static() { build_and_run gcc -O2 -static basics.c -lm; }
check_c++() {
  "$TARGET-g++" -shared -fPIC -Wl,-z,text thrower.cc -o thrower.so && build_and_run g++ -std=c++20 modern.cc -ldl
}
check_fortran() {
  "$TARGET-gfortran" -shared -fPIC -Wl,-z,text numbers.f90 -o numbers.so && build_and_run gfortran numbers.f90
}
check_lto() {
  "$TARGET-gcc" -O2 -flto -fno-fat-lto-objects -c basics.c &&
    "$TARGET-ar" rc libbasics.a basics.o && "$TARGET-ranlib" libbasics.a &&
    [[ $("$TARGET-nm" libbasics.a) == *' T main'* ]] &&
    build_and_run gcc -O2 -flto libbasics.a -lm
}
check_tls() { build_and_run gcc -DTLS -pthread features.c; }
check_ifunc() { build_and_run gcc -DIFUNC features.c; }
check_openmp() { build_and_run gcc -fopenmp features.c; }
# AddressSanitizer is only linked: its shadow memory does not suit every QEMU.
check_sanitizers() {
  "$TARGET-gcc" -fsanitize=address basics.c -lm -o address &&
    build_and_run gcc -fsanitize=undefined basics.c -lm
}

for check in c static c++ fortran lto tls ifunc openmp sanitizers; do
  if "check_$check" >"$check.log" 2>&1; then
    echo "$check" | tee -a /out/features
  elif [[ " $* " == *" $check "* ]]; then
    cat "$check.log"
    echo "error: the $check trial failed."
    case $check in ifunc | openmp | sanitizers)
      echo "If this target cannot have it, say so in the spec: gcc: {without: [$check]}" ;;
    esac
    exit 1
  fi
done
