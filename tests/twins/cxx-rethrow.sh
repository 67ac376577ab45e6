# shellcheck shell=bash
# A library sees the exception that its caller is handling, and can throw it again.
cat >other.cc <<'END'
#include "twin.h"
#include <cxxabi.h>
#include <exception>
#include <typeinfo>
EXPORT bool has_current() { return bool(std::current_exception()); }
EXPORT bool current_is_int() { auto type = abi::__cxa_current_exception_type(); return type && *type == typeid(int); }
EXPORT int translate() { try { throw; } catch (int number) { return number; } catch (...) { return -1; } }
EXPORT void rethrow() { throw; }
EXPORT void wrap() { std::throw_with_nested(std::bad_cast()); }
END
cat >one.cc <<'END'
#include "twin.h"
#include <exception>
#include <typeinfo>
CHECKS {
  try {
    throw 7;
  } catch (...) {
    holds("current exception", call<bool>("has_current"));
    holds("its type", call<bool>("current_is_int"));
    say("translated: %d", call<int>("translate"));
    holds("thrown again", throws(int, call("rethrow")));
    try { call("wrap"); } catch (const std::bad_cast &outer) { holds("nested", throws(int, std::rethrow_if_nested(outer))); }
  }
  holds("none afterwards", !call<bool>("has_current"));
}
END
across
