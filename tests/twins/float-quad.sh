# shellcheck shell=bash
# The 128-bit floating type computes and converts, where the port has one.
cat >main.c <<'END'
#include "twin.h"
#include <float.h>
#if LDBL_MANT_DIG == 113
typedef long double Quad;
#else
typedef __float128 Quad;
#endif
int main(void) {
  volatile Quad one = 1, three = 3, big = 1ULL << 63;
  Quad step = one / big / (1ULL << 49);
  holds("113 bits", one + step > one && one + step / 2 == one);
  say("third: %.15f", (double)(one / three));
  say("to an integer: %llu", (unsigned long long)(big + three));
  say("to long double: %Lg", (long double)(three * three - one));
  return 0;
}
END
part quad build_and_run "$CC" main.c
