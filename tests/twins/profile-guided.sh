# shellcheck shell=bash
# A profile is gathered from two threads, and the compiler takes it with no complaint.
# needs: profile
cat >main.c <<'END'
#include "twin.h"
#include <pthread.h>
static int odd(int x) { return x % 2 ? x : 0; }
static int (*volatile pick)(int) = odd;
static void *work(void *sum) {
  for (int i = 0; i < 1000; i++) *(int *)sum += pick(i);
  return 0;
}
int main(void) {
  int sums[2] = {0, 0};
  pthread_t thread;
  pthread_create(&thread, 0, work, &sums[0]);
  work(&sums[1]);
  pthread_join(thread, 0);
  say("sums: %d %d", sums[0], sums[1]);
  return 0;
}
END
part training build_and_run "$CC" -O2 -pthread -fprofile-generate=counts -fprofile-update=atomic main.c
[[ $FAMILY == gcc ]] || llvm-profdata merge counts/*.profraw -o counts/default.profdata
holds 'profile is taken' is_quiet "$CC" -O2 -pthread -Wall -fprofile-use=counts main.c
part optimized run ./a.out
