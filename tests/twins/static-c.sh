# shellcheck shell=bash
# A static C program needs no loader, with or without a fixed address.
cat >main.c <<'END'
#include "twin.h"
#include <math.h>
#include <pthread.h>
static __thread int local = 4;
static const char *words[] = {"not", "relocated"};
static int started;
__attribute__((constructor)) static void start(void) { started = 1; }
static void *work(void *result) { return *(double *)result = cbrt(local * 2), result; }
int main(int count, char **unused) {
  double result;
  pthread_t thread;
  pthread_create(&thread, 0, work, &result);
  pthread_join(thread, 0);
  say("works: %s %d %g", words[count], started, result);
  return 0;
}
END
$CC -fPIE -c main.c
link_with() {
  build_and_run "$CC" -pthread "$@" main.o -lm
  holds 'no loader' omits 'INTERP|NEEDED' tool readelf -ld a.out
  show type type_of a.out
}
part static link_with -static
part collected link_with -static -Wl,--gc-sections -s
part static-pie link_with -static-pie
