# shellcheck shell=bash
# Both sides count the same exceptions in flight, as scope guards need.
cat >other.cc <<'END'
#include "twin.h"
#include <exception>
EXPORT int in_flight() { return std::uncaught_exceptions(); }
EXPORT void fail() { throw 1; }
EXPORT void swallow(void (*function)()) { try { function(); } catch (...) {} }
END
cat >one.cc <<'END'
#include "twin.h"
#include <exception>
static void count(const char *when) { say("%s: %d here, %d there", when, std::uncaught_exceptions(), call<int>("in_flight")); }
struct Guard { const char *when; ~Guard() { count(when); } };
struct Nested { ~Nested() { try { Guard guard{"two at once"}; call("fail"); } catch (...) {} } };
CHECKS {
  try { Guard guard{"thrown here"}; throw 1; } catch (...) {}
  try { Guard guard{"thrown there"}; call("fail"); } catch (...) {}
  count("caught here");
  call("swallow", +[] { throw 1; });
  count("caught there");
  try { Nested nested; throw 1; } catch (...) {}
}
END
across
