# shellcheck shell=bash
# Conversions, arithmetic, printing and passing of each floating type, which many ports do in library calls.
cat >checks.c <<'END'
#include "twin.h"
#include <float.h>
#include <math.h>
#include <stdarg.h>
static volatile long long big = -(1LL << 52) - 1;
static volatile unsigned long long top = 1ULL << 63;
static volatile long double one = 1, three = 3;
static volatile double tiny = DBL_MIN, zero = 0;
struct Mixed { float a; double b; };
static NOINLINE struct Mixed swap(struct Mixed in) { return (struct Mixed){in.b, in.a}; }
static long double add(int count, ...) {
  va_list list;
  long double sum = 0;
  va_start(list, count);
  while (count--) sum += va_arg(list, double), sum += va_arg(list, long double);
  va_end(list);
  return sum;
}
void checks(void) {
  say("from integers: %.0f %.0f %.0Lf", (double)big, (float)top, (long double)top);
  say("to integers: %lld %llu %llu", (long long)(double)big, (unsigned long long)(float)top, (unsigned long long)(long double)top);
  say("long double: %.12Lf %.12Lf %Lg", one / three, sqrtl(three), strtold("0x1.8p1", 0));
  say("narrowed: %.7f %.15f", (float)(one / three), (double)(one / three));
  holds("epsilon fits the type", one + LDBL_EPSILON > one);
  say("subnormal: %g %d", tiny / 4, fpclassify((double)(tiny / 4)) == FP_SUBNORMAL);
  say("special: %g %g %d", 1 / zero, -zero, zero / zero != zero / zero);
  say("shortest: %.17g %a", strtod("0.1", 0), 0.75);
  struct Mixed mixed = swap((struct Mixed){1.5, 2.5});
  say("passed: %g %g %Lg", mixed.a, mixed.b, add(2, 1.0, 2.0L, 3.0, 4.0L));
}
END
echo 'void checks(void); int main(void) { checks(); return 0; }' >main.c
$CC -fPIC -c checks.c main.c
through_library() { $CC -shared checks.o -o libchecks.so -lm -Wl,--no-undefined && build_and_run "$CC" main.o ./libchecks.so; }
part library through_library
part static build_and_run "$CC" -static main.o checks.o -lm
