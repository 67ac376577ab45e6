# shellcheck shell=bash
# Thread-local data has its first values and alignment in each thread, in each model.
cat >data.c <<'END'
__thread int number = 7;
__thread char wide[100] __attribute__((aligned(64))) = "text";
static __thread long long zeroed[50];
int *number_there(void) { return &number; }
long long *zeroed_there(void) { return &zeroed[49]; }
END
cat >main.c <<'END'
#include "twin.h"
#include <pthread.h>
extern __thread int number;
extern __thread char wide[100];
static __thread short own = 3;
int *number_there(void);
long long *zeroed_there(void);
static void *look(void *name) {
  void *volatile where = wide;
  say("%s: %d %s %lld %d, off by %d", (char *)name, number, wide, *zeroed_there(), own, (int)((size_t)where % 64));
  if (number_there() != &number) say("address: FAILED");
  number++, own++, ++*zeroed_there();
  return 0;
}
int main(void) {
  pthread_t thread;
  look("main");
  pthread_create(&thread, 0, look, "thread");
  pthread_join(thread, 0);
  look("main again");
  return 0;
}
END
$CC -O1 -c main.c
in_library() { $CC -O1 -shared -fPIC "$@" data.c -o libdata.so && build_and_run "$CC" -pthread main.o ./libdata.so; }
part global-dynamic in_library
part local-dynamic in_library -ftls-model=local-dynamic -Wl,-z,now
part initial-exec in_library -ftls-model=initial-exec
part local-exec build_and_run "$CC" -pthread -ftls-model=local-exec main.c data.c
part relaxed build_and_run "$CC" -pthread -fPIC main.c data.c
part static build_and_run "$CC" -pthread -static -fPIC main.o data.c
