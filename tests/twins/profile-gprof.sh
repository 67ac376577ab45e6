# shellcheck shell=bash
# A program built with -pg runs, and writes its calls to gmon.out.
cat >main.c <<'END'
#include "twin.h"
NOINLINE double often(double x, int y) { return x + y; }
int main(void) {
  double sum = 0;
  for (int i = 0; i < 123; i++) sum = often(sum, i);
  say("sum: %g", sum);
  return 0;
}
END
profile() {
  rm -f gmon.out
  build_and_run "$CC" -pg "$@" main.c
  show magic head -c4 gmon.out
  # LLVM has no gprof.
  [[ $FAMILY == clang ]] || show calls calls_of_often
}
calls_of_often() { tool gprof -b -p a.out | awk '$NF ~ /^\.?often$/ { print $4 }'; }
part default profile
part no-pie profile -no-pie
