# shellcheck shell=bash
# Cancelling and pthread_exit run a C thread's cleanup handlers, with and without -fexceptions.
cat >main.c <<'END'
#include "twin.h"
#include <pthread.h>
static char steps[16];
static void note(void *step) { strcat(steps, step); }
static NOINLINE void inner(int exits) {
  pthread_cleanup_push(note, "1");
  if (exits) pthread_exit("left");
  for (;;) pause();
  pthread_cleanup_pop(0);
}
static void *work(void *exits) {
  pthread_cleanup_push(note, "2");
  inner(exits != 0);
  pthread_cleanup_pop(0);
  return 0;
}
int main(void) {
  pthread_t thread;
  void *result;
  alarm(20);
  pthread_create(&thread, 0, work, "exits");
  pthread_join(thread, &result);
  say("exit: %s after %s", (char *)result, steps);
  steps[0] = 0;
  pthread_create(&thread, 0, work, 0);
  usleep(20000);
  pthread_cancel(thread);
  pthread_join(thread, &result);
  say("cancel: %s after %s", result == PTHREAD_CANCELED ? "cancelled" : "FAILED", steps);
  return 0;
}
END
part plain build_and_run "$CC" -pthread main.c
part exceptions build_and_run "$CC" -pthread -fexceptions main.c
part static build_and_run "$CC" -pthread -fexceptions -static main.c
