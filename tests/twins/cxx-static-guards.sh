# shellcheck shell=bash
# A local static that both sides share is made once, though threads race and a first try throws.
cat >shared.h <<'END'
#include "twin.h"
inline int &once(int (*make)()) { static int value = make(); return value; }
END
cat >other.cc <<'END'
#include "shared.h"
EXPORT int get(int (*make)()) { return once(make); }
END
cat >one.cc <<'END'
#include "shared.h"
#include <pthread.h>
static pthread_t rival;
static int seen;
static int fail() { throw 1; }
// The rival comes to the guard while this holds it.
static int slowly() {
  pthread_create(&rival, 0, [](void *) -> void * { return seen = call<int>("get", +[] { return -1; }), nullptr; }, 0);
  usleep(50000);
  return 42;
}
CHECKS {
  holds("first try throws", throws(int, call<int>("get", fail)));
  say("second try: %d", once(slowly));
  pthread_join(rival, 0);
  say("the rival got: %d", seen);
}
END
WAYS='linked global c-linked c-global' across -rdynamic
