# shellcheck shell=bash
# __int128 divides, converts and reports overflow, where the port has it.
cat >main.c <<'END'
#include "twin.h"
int main(void) {
  volatile __int128 big = (__int128)1 << 100, small = -1000003;
  __int128 product;
  say("quotient: %llx", (unsigned long long)(big / -small >> 32));
  say("remainder: %d %d", (int)(big % small), (int)((unsigned __int128)big % 7));
  say("to floats: %g %g %Lg", (float)big, (double)big, (long double)big);
  volatile double real = 0x1p100;
  holds("from a double", (__int128)real == big && (unsigned __int128)real == big);
  holds("overflow", __builtin_mul_overflow(big, big, &product) && !__builtin_mul_overflow(big, small, &product));
  return 0;
}
END
part int128 build_and_run "$CC" main.c
