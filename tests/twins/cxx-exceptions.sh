# shellcheck shell=bash
# Standard exceptions pass between a program and its libraries, and keep their types.
cat >other.cc <<'END'
#include "twin.h"
#include <new>
#include <stdexcept>
#include <string>
EXPORT void throw_int() { throw 7; }
EXPORT void throw_range() { throw std::range_error("from the library"); }
EXPORT void let_runtime_throw() { std::stoi("none"); }
EXPORT void make_array(int size) { delete[] new int[size]; }
EXPORT bool catch_logic_error(void (*function)()) { return throws(std::logic_error, function()); }
EXPORT void pass_through(void (*function)(), int *cleaned) {
  struct Guard { int *count; ~Guard() { ++*count; } } guard{cleaned};
  function();
}
END
cat >one.cc <<'END'
#include "twin.h"
#include <stdexcept>
static void fail() { throw std::length_error("from the caller"); }
CHECKS {
  holds("int", throws(int, call("throw_int")));
  holds("by its own type", throws(std::range_error, call("throw_range")));
  holds("by its base", throws(std::exception, call("throw_range")));
  holds("not by another type", !throws(std::logic_error, call("throw_range")));
  holds("thrown within the runtime", throws(std::invalid_argument, call("let_runtime_throw")));
  holds("bad array size", throws(std::exception, call("make_array", -1)));
  holds("caught in the library", call<bool>("catch_logic_error", fail));
  int cleaned = 0;
  holds("through the library", throws(std::length_error, call("pass_through", fail, &cleaned)));
  say("destructors on the way: %d", cleaned);
  try { call("throw_range"); } catch (const std::exception &error) { say("message: %s", error.what()); }
}
END
across
