// 64-bit division and atomics are library calls on small CPUs.
#include <math.h>
#include <stdatomic.h>
#include <stdio.h>

static _Atomic long long counter = 1LL << 40;
static volatile long long divisor = 1000003;
static volatile double two = 2.0;

int main(void) {
  atomic_fetch_add(&counter, 5);
  const int right = counter / divisor == 1099508 && fabs(sqrt(two) - 1.41421356) < 1e-6;
  puts(right ? "ok" : "wrong");
  return !right;
}
