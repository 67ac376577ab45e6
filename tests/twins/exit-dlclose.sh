# shellcheck shell=bash
# dlclose runs a plugin's destructors and atexit handlers, and drops its fork handlers.
cat >plugin.c <<'END'
#include "twin.h"
#include <pthread.h>
static int *events;
static void at_exit(void) { events[0]++; }
static void at_fork(void) { events[2]++; }
__attribute__((destructor)) static void stop(void) { events[1]++; }
void start(int *counts) { events = counts, atexit(at_exit), pthread_atfork(at_fork, 0, 0); }
END
cat >main.c <<'END'
#include "twin.h"
static int events[3];
static void nothing(void) {}
int main(void) {
  void *plugin = load("./plugin.so", RTLD_LOCAL);
  ((void (*)(int *))symbol(plugin, "start"))(events);
  ending_of(nothing);
  say("fork handler while loaded: %d", events[2]);
  dlclose(plugin);
  ending_of(nothing);
  say("closed, atexit: %d", events[0]);
  say("closed, destructor: %d", events[1]);
  say("closed, fork handler: %d", events[2]);
  return 0;
}
END
$CC -pthread -shared -fPIC plugin.c -o plugin.so
build_and_run "$CC" -pthread main.c -ldl
