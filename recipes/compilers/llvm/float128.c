// Comparisons of 128-bit IEEE floats on a little-endian machine. MODE is their name there: tf or kf.
#include <stdint.h>

typedef struct {
  uint64_t low, high : 63, negative : 1;
} Bits;

static int is_nan(Bits x) {
  const uint64_t infinity = 0x7fffULL << 48;
  return x.high > infinity || (x.high == infinity && x.low != 0);
}

// -1, 0 or 1, or `unordered` if either is not a number.
static long compare(__float128 left, __float128 right, long unordered) {
  Bits a, b;
  __builtin_memcpy(&a, &left, sizeof a);
  __builtin_memcpy(&b, &right, sizeof b);
  if (is_nan(a) || is_nan(b)) return unordered;
  if ((a.high | a.low | b.high | b.low) == 0) return 0;
  const long sign = a.negative ? -1 : 1;
  if (a.negative != b.negative) return sign;
  if (a.high != b.high) return a.high > b.high ? sign : -sign;
  return sign * ((a.low > b.low) - (a.low < b.low));
}

#define PASTE(test, mode) __##test##mode##2
#define NAME(test, mode) PASTE(test, mode)
#define ROUTINE(test) __attribute__((weak)) long NAME(test, MODE)(__float128 a, __float128 b)

ROUTINE(eq) { return compare(a, b, 1); }
ROUTINE(ne) { return compare(a, b, 1); }
ROUTINE(lt) { return compare(a, b, 1); }
ROUTINE(le) { return compare(a, b, 1); }
ROUTINE(gt) { return compare(a, b, -1); }
ROUTINE(ge) { return compare(a, b, -1); }
ROUTINE(unord) { return compare(a, b, 2) == 2; }
