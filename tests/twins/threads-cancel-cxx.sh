# shellcheck shell=bash
# Cancelling and pthread_exit unwind C++ frames on both sides, and catch (...) sees it.
cat >other.cc <<'END'
#include "twin.h"
#include <pthread.h>
EXPORT void leave(int *destroyed, bool exits) {
  struct Guard { int *count; ~Guard() { ++*count; } } guard{destroyed};
  if (exits) pthread_exit(0);
  pthread_cancel(pthread_self());
  for (;;) pthread_testcancel();
}
END
cat >one.cc <<'END'
#include "twin.h"
#include <pthread.h>
static int destroyed, caught;
static void *work(void *exits) {
  struct Guard { ~Guard() { destroyed++; } } guard;
  call("leave", &destroyed, exits != nullptr);
  return 0;
}
static void *work_and_catch(void *exits) { try { return work(exits); } catch (...) { caught++; throw; } }
static void in_thread(void *(*function)(void *), void *exits) {
  pthread_t thread;
  destroyed = 0;
  pthread_create(&thread, 0, function, exits);
  pthread_join(thread, 0);
}
CHECKS {
  in_thread(work, &destroyed), say("destructors at exit: %d", destroyed);
  in_thread(work, nullptr), say("destructors at cancel: %d", destroyed);
  in_thread(work_and_catch, nullptr), say("caught and thrown again: %d", caught);
}
END
WAYS='linked local c-linked c-local' across
