# shellcheck shell=bash
# Threads that are already running get the thread-local data of plugins, be it large, initial-exec or from many.
cat >plugin.c <<'END'
static __thread int numbers[SIZE] = {5};
int next(void) { return numbers[0]++ + numbers[SIZE - 1]; }
END
cat >main.c <<'END'
#include "twin.h"
#include <pthread.h>
static pthread_barrier_t all_loaded;
static int (*functions[40])(void), count;
static int sum(void) {
  int total = 0;
  for (int i = 0; i < count; i++) total += functions[i]();
  return total;
}
static void *later(void *unused) { return pthread_barrier_wait(&all_loaded), (void *)(size_t)sum(); }
int main(int given, char **paths) {
  pthread_t thread;
  void *result;
  pthread_barrier_init(&all_loaded, 0, 2);
  pthread_create(&thread, 0, later, 0);
  while (*++paths) functions[count++] = symbol(load(*paths, RTLD_LOCAL), "next");
  int first = sum();
  pthread_barrier_wait(&all_loaded);
  pthread_join(thread, &result);
  say("sums: %d, %d in the thread, then %d", first, (int)(size_t)result, sum());
  return 0;
}
END
$CC -pthread main.c -ldl
$CC -shared -fPIC -DSIZE=2 plugin.c -o small.so
$CC -shared -fPIC -DSIZE=100000 plugin.c -o large.so
$CC -shared -fPIC -DSIZE=2 -ftls-model=initial-exec plugin.c -o initial.so
# An old glibc has 14 spare slots for libraries whose data must be static.
many() { for i in {1..24}; do cp "$1" "copy$i.so"; done && run ./a.out ./copy*.so; }
part small run ./a.out ./small.so
part large run ./a.out ./large.so
part initial-exec run ./a.out ./initial.so
part many many small.so
printf 'static __thread int calls = 5;\nextern "C" int next() { try { throw calls++; } catch (int n) { return n; } }\n' >plugin.cc
$CXX -shared -fPIC plugin.cc -o throwing.so
part many-cxx many throwing.so
