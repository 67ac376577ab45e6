# shellcheck shell=bash
# A process has one new handler, and a failed allocation on either side reaches it.
cat >other.cc <<'END'
#include "twin.h"
#include <new>
static volatile size_t too_much = size_t(-1) - 65536;
EXPORT std::new_handler get() { return std::get_new_handler(); }
EXPORT void *allocate() { return operator new(too_much); }
EXPORT void *allocate_quietly() { return operator new(too_much, std::nothrow); }
END
cat >one.cc <<'END'
#include "twin.h"
#include <new>
static int calls;
static void handler() { if (++calls % 2 == 0) std::set_new_handler(nullptr); }
CHECKS {
  std::set_new_handler(handler);
  holds("seen there", call<std::new_handler>("get") == handler);
  holds("bad_alloc", throws(std::bad_alloc, call<void *>("allocate")));
  say("calls: %d", calls);
  std::set_new_handler(handler);
  holds("nothrow gives null", !call<void *>("allocate_quietly"));
  say("calls with nothrow: %d", calls);
}
END
across
