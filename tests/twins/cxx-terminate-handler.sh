# shellcheck shell=bash
# A process has one terminate handler, whichever side sets it or ends up in it.
cat >other.cc <<'END'
#include "twin.h"
#include <exception>
EXPORT std::terminate_handler get() { return std::get_terminate(); }
EXPORT void set(std::terminate_handler handler) { std::set_terminate(handler); }
EXPORT void give_up() { std::terminate(); }
EXPORT void fail() { throw 5; }
EXPORT void break_promise() noexcept { fail(); }
END
cat >one.cc <<'END'
#include "twin.h"
#include <exception>
static void exit_with_exception() {
  if (!std::current_exception()) _exit(3);
  try { throw; } catch (int number) { _exit(number); }
}
CHECKS {
  std::set_terminate(exit_with_exception);
  holds("seen there", call<std::terminate_handler>("get") == exit_with_exception);
  say("called directly: %d", ending_of([] { call("give_up"); }));
  say("uncaught: %d", ending_of([] { call("fail"); }));
  say("noexcept: %d", ending_of([] { call("break_promise"); }));
  call("set", +[] { _exit(9); });
  say("set there: %d", ending_of([] { throw 1; }));
}
END
across
