# shellcheck shell=bash
# Complex products and quotients, which the compiler's runtime does, and the libc's complex functions.
cat >main.c <<'END'
#include "twin.h"
#include <complex.h>
#include <math.h>
#define show(name, z) say("%s: %.4f %.4f", name, (double)creall(z), (double)cimagl(z))
#define both(type) { volatile type complex a = 1 + 2 * I, b = 3 - 4 * I; show(#type " product", a * b); show(#type " quotient", a / b); }
int main(void) {
  both(float) both(double) both(long double)
  volatile double complex z = -4, large = 1e300 + 1e300 * I, zero = 0;
  show("root", csqrt(z));
  show("exponential", cexp(z * I));
  say("magnitude: %g", cabs(z + 3 * I));
  say("quotient of large numbers: %g", creal(large / large));
  holds("infinite quotient", isinf(creal(z / zero)));
  return 0;
}
END
part dynamic build_and_run "$CC" main.c -lm
part static build_and_run "$CC" -static main.c -lm
