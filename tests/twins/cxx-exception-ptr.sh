# shellcheck shell=bash
# An exception_ptr goes from one side and thread to another, and its object is destroyed once.
cat >other.cc <<'END'
#include "twin.h"
#include <exception>
EXPORT void capture(void (*function)(), std::exception_ptr *into) {
  try { function(); } catch (...) { *into = std::current_exception(); }
}
EXPORT void make(std::exception_ptr *into) { *into = std::make_exception_ptr(2.5); }
EXPORT void *rethrow(std::exception_ptr *error) { std::rethrow_exception(*error); }
EXPORT void drop(std::exception_ptr *error) { *error = nullptr; }
END
cat >one.cc <<'END'
#include "twin.h"
#include <exception>
#include <pthread.h>
static int alive;
struct Counted { Counted() { alive++; } Counted(const Counted &) { alive++; } ~Counted() { alive--; } };
static void fail() { throw Counted(); }
static std::exception_ptr error;
CHECKS {
  pthread_t thread;
  pthread_create(&thread, 0, [](void *) -> void * { return call("capture", fail, &error), nullptr; }, 0);
  pthread_join(thread, 0);
  say("alive when captured: %d", alive);
  holds("thrown here", throws(Counted, std::rethrow_exception(error)));
  holds("thrown there", throws(Counted, call("rethrow", &error)));
  call("drop", &error);
  say("alive when dropped: %d", alive);
  call("make", &error);
  holds("made with no throw", throws(double, std::rethrow_exception(error)));
  error = nullptr;
  say("in flight at the end: %d", std::uncaught_exceptions());
}
END
across
