# shellcheck shell=bash
# thread_local objects of both sides are destroyed in reverse order, and before the static ones.
cat >noisy.h <<'END'
#include "twin.h"
namespace {
struct Noisy { const char *check, *name; ~Noisy() { say("%s: %s", check, name); } };
}
END
cat >other.cc <<'END'
#include "noisy.h"
EXPORT void make(const char *check) { thread_local Noisy second{check, "second, there"}; }
END
cat >one.cc <<'END'
#include "noisy.h"
#include <pthread.h>
static void *make_all(void *check) {
  thread_local Noisy first{(char *)check, "first"};
  call("make", check);
  thread_local Noisy third{(char *)check, "third"};
  return nullptr;
}
CHECKS {
  static Noisy early{"at exit", "static"};
  pthread_t thread;
  pthread_create(&thread, 0, make_all, (void *)"at a thread's end");
  pthread_join(thread, 0);
  make_all((void *)"at exit");
}
END
across
