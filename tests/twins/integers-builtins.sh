# shellcheck shell=bash
# Built-in operations that some port does by calling the compiler's runtime.
cat >checks.c <<'END'
#include "twin.h"
#include <limits.h>
static volatile long long big = -9000000000123LL, small = 1000;
static volatile int most = INT_MAX, seven = 7;
static void overflow(void) { most = most + seven; }
void checks(void) {
  long long product;
  char code[16];
  say("division: %lld %lld %llu %d", big / small, big % small, (unsigned long long)big / small, most / seven);
  say("shifts: %lld %llx", big >> seven, (unsigned long long)big << seven);
  say("bits: %d %d %d %d", __builtin_popcountll(big), __builtin_clzll(small), __builtin_ctzll(small), __builtin_parity(most));
  say("swapped: %llx", (unsigned long long)__builtin_bswap64(small));
  holds("overflow is seen", __builtin_mul_overflow(big, big, &product));
  say("power: %g", __builtin_powi(2.0, seven));
  __builtin___clear_cache(code, code + sizeof code);
  holds("-ftrapv stops it", ending_of(overflow) > 128);
}
END
echo 'void checks(void); int main(void) { checks(); return 0; }' >main.c
$CC -ftrapv -fPIC -c checks.c main.c
through_library() { $CC -shared checks.o -o libchecks.so -Wl,--no-undefined && build_and_run "$CC" main.o ./libchecks.so; }
part library through_library
part static build_and_run "$CC" -static main.o checks.o
