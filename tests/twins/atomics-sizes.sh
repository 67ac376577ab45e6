# shellcheck shell=bash
# Atomics of each size count rightly under contention, in a program, a library and a static program.
cat >count.c <<'END'
#include "twin.h"
#include <pthread.h>
#include <stdatomic.h>
typedef struct { long long low, high; } Pair;
static atomic_uchar byte;
static atomic_ushort half;
static atomic_ullong big = 0xffffff00;
static _Atomic double real;
static _Atomic Pair pair;
static int legacy;
static void *count(void *unused) {
  for (int i = 0; i < 5000; i++) {
    byte++, half++, big++, real += 1;
    __sync_fetch_and_add(&legacy, 1);
    Pair old = pair;
    while (!atomic_compare_exchange_weak(&pair, &old, ((Pair){old.low + 1, old.high - 1}))) {}
  }
  return 0;
}
void checks(void) {
  pthread_t thread;
  pthread_create(&thread, 0, count, 0);
  count(0);
  pthread_join(thread, 0);
  Pair last = pair;
  say("integers: %d %d %llu %d", (int)byte, (int)half, (unsigned long long)big, legacy);
  say("double: %g", (double)real);
  say("pair: %lld %lld", last.low, last.high);
  holds("int has no lock", atomic_is_lock_free((atomic_int *)&legacy));
}
END
echo 'void checks(void); int main(void) { checks(); return 0; }' >main.c
$CC -fPIC -c count.c main.c
through_library() { $CC -shared count.o -o libcount.so -pthread -latomic -Wl,--no-undefined && build_and_run "$CC" main.o ./libcount.so; }
part program build_and_run "$CC" main.o count.o -pthread -latomic
part library through_library
part static build_and_run "$CC" -static main.o count.o -pthread -latomic
