# shellcheck shell=bash
# Math functions give their results and errors, also when optimizations swap them for others.
cat >main.c <<'END'
#include "twin.h"
#include <errno.h>
#include <math.h>
static volatile double half = 0.5;
static double values[64], results[64];
int main(void) {
  double x = half, sum = 0;
  say("sine and cosine: %.10f %.10f", sin(x), cos(x));
  say("powers: %.10f %.10f %.10f %.5f", exp(x), log(x), pow(10, x), powf(x, 1.5f + x));
  say("others: %.10f %.10f %g %g", lgamma(x), hypot(x, 2), fmod(7, x * 6), fma(x, 4, 1));
  say("rounding: %g %g %ld", floor(-x), round(x * 5), lround(x * 7));
  for (int i = 0; i < 64; i++) values[i] = x * i / 32;
  for (int i = 0; i < 64; i++) results[i] = exp(values[i]) + sin(values[i]);
  for (int i = 0; i < 64; i++) sum += results[i];
  say("loop: %.6f", sum);
#ifndef __FAST_MATH__
  errno = 0, half = log(-x);
  holds("errno", errno == EDOM);
#endif
  return 0;
}
END
part plain build_and_run "$CC" main.c -lm
part optimized build_and_run "$CC" -O2 main.c -lm
part fast build_and_run "$CC" -O3 -ffast-math main.c -lm
part static build_and_run "$CC" -O3 -ffast-math -static main.c -lm
