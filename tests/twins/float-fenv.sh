# shellcheck shell=bash
# Rounding modes and exception flags work, and a new thread inherits the mode.
cat >main.c <<'END'
#include "twin.h"
#include <fenv.h>
#include <float.h>
#include <math.h>
#include <pthread.h>
static volatile double one = 1, zero = 0, three = 3, huge = DBL_MAX, result;
static volatile long double wide_one = 1, wide_three = 3, wide_result;
static double third(int mode) { return fesetround(mode), result = one / three, result; }
static long double wide_third(int mode) { return fesetround(mode), wide_result = wide_one / wide_three, wide_result; }
static void *get_mode(void *mode) { return *(int *)mode = fegetround(), mode; }
#define raises(flag, expression) (feclearexcept(FE_ALL_EXCEPT), result = (expression), fetestexcept(flag))
int main(void) {
  holds("nearest at first", fegetround() == FE_TONEAREST);
  holds("division by zero", raises(FE_DIVBYZERO, one / zero));
  holds("overflow", raises(FE_OVERFLOW, huge * three));
  holds("invalid", raises(FE_INVALID, sqrt(-one)));
  holds("exact", !raises(FE_INEXACT, one + three));
  fenv_t saved;
  fegetenv(&saved);
  holds("double rounds", third(FE_UPWARD) > third(FE_DOWNWARD));
  holds("long double rounds", wide_third(FE_UPWARD) > wide_third(FE_DOWNWARD));
  fesetround(FE_UPWARD);
  say("rounded up: %ld", lrint(one / three));
  int mode;
  pthread_t thread;
  pthread_create(&thread, 0, get_mode, &mode);
  pthread_join(thread, 0);
  holds("inherited", mode == FE_UPWARD);
  fesetenv(&saved);
  holds("restored", fegetround() == FE_TONEAREST);
  return 0;
}
END
build_and_run "$CC" -frounding-math -pthread main.c -lm
