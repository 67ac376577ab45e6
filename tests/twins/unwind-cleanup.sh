# shellcheck shell=bash
# An exception runs the cleanup attributes of the C frames that it passes, and restores saved registers.
cat >middle.c <<'END'
static void count(int **cleaned) { ++**cleaned; }
void middle(void (*function)(void), int *cleaned) {
  int *outer __attribute__((cleanup(count))) = cleaned;
  int *inner __attribute__((cleanup(count))) = cleaned;
  function();
}
END
cat >main.cc <<'END'
#include "twin.h"
EXPORT void middle(void (*)(), int *);
static volatile double real = 1.5;
static volatile int whole = 3;
static NOINLINE void fail() { throw 1; }
// It keeps values of its own across a call, in the registers that its caller relies on.
static void busy() {
  double a = real * 7, b = real * 9;
  int c = whole * 7;
  void (*volatile function)() = fail;
  function();
  real = a + b + c;
}
int main() {
  int cleaned = 0;
  double a = real * 2, b = real * 3;
  int c = whole * 2;
  try { middle(busy, &cleaned); } catch (int) { say("registers: %g %g %d", a, b, c); }
  say("cleanups: %d", cleaned);
}
END
$CC -fexceptions -fPIC -c middle.c
$CC -fexceptions -shared middle.o -o libmiddle.so
$CXX -O2 -c main.cc
part program build_and_run "$CXX" main.o middle.o
part library build_and_run "$CXX" main.o ./libmiddle.so
part static build_and_run "$CXX" -static main.o middle.o
