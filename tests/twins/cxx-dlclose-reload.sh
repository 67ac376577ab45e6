# shellcheck shell=bash
# A C++ plugin is unloaded by dlclose and starts afresh, while a second one goes on working.
cat >plugin.cc <<'END'
#include "twin.h"
#include <stdexcept>
static int calls, *destroyed;
static struct Life { ~Life() { if (destroyed) ++*destroyed; } } life;
EXPORT int work(int *counter) {
  destroyed = counter;
  try { throw std::runtime_error("inside"); } catch (const std::exception &) { calls++; }
  return calls;
}
END
cat >main.c <<'END'
#include "twin.h"
static int destroyed;
static int work(void *plugin, int *counter) { return ((int (*)(int *))symbol(plugin, "work"))(counter); }
int main(void) {
  void *first = load("./first.so", RTLD_LOCAL), *second = load("./second.so", RTLD_LOCAL);
  work(first, 0), work(second, 0);
  dlclose(first);
  say("the second goes on: %d", work(second, 0));
  int calls = 0;
  for (int round = 0; round < 20; round++) {
    void *third = load("./third.so", RTLD_LOCAL);
    calls = work(third, &destroyed);
    dlclose(third);
  }
  say("calls since the last load: %d", calls);
  say("destructors: %d", destroyed);
  return 0;
}
END
$CXX -shared -fPIC plugin.cc -o first.so
cp first.so second.so
cp first.so third.so
build_and_run "$CC" main.c -ldl
