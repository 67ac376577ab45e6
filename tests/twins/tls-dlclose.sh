# shellcheck shell=bash
# A plugin's thread_local object is destroyed at its thread's end, though the plugin was closed before.
cat >plugin.cc <<'END'
#include "twin.h"
EXPORT void make(int *destroyed) { thread_local struct Counted { int *count; ~Counted() { ++*count; } } object{destroyed}; }
END
cat >main.c <<'END'
#include "twin.h"
#include <pthread.h>
static int destroyed;
static void *work(void *unused) {
  void *plugin = load("./plugin.so", RTLD_LOCAL);
  ((void (*)(int *))symbol(plugin, "make"))(&destroyed);
  dlclose(plugin);
  return 0;
}
int main(void) {
  pthread_t thread;
  pthread_create(&thread, 0, work, 0);
  pthread_join(thread, 0);
  say("destroyed: %d", destroyed);
  return 0;
}
END
cp main.c main.cc
$CXX -pthread -shared -fPIC plugin.cc -o plugin.so
part c build_and_run "$CC" -pthread main.c -ldl
part cxx build_and_run "$CXX" -pthread main.cc -ldl
