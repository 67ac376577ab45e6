# shellcheck shell=bash
# An exception class that lives only in a header is the same class on both sides.
cat >errors.h <<'END'
#include "twin.h"
#include <exception>
struct Coded { int code = 42; virtual ~Coded() {} };
struct Error : virtual std::exception, Coded { const char *what() const noexcept override { return "own"; } };
template <class T> struct Holding { T value; };
enum class Reason { late };
END
cat >other.cc <<'END'
#include "errors.h"
EXPORT void throw_error() { throw Error(); }
EXPORT void throw_pointer() { static Error error; throw &error; }
EXPORT void throw_template() { throw Holding<long>{5}; }
EXPORT void throw_enum() { throw Reason::late; }
END
cat >one.cc <<'END'
#include "errors.h"
static int code() {
  try { call("throw_error"); } catch (const Coded &error) { return error.code; } catch (...) {}
  return 0;
}
CHECKS {
  holds("class", throws(Error, call("throw_error")));
  holds("virtual base", throws(std::exception, call("throw_error")));
  holds("second base", code() == 42);
  holds("pointer to a base", throws(Coded *, call("throw_pointer")));
  holds("template", throws(Holding<long>, call("throw_template")));
  holds("enum", throws(Reason, call("throw_enum")));
}
END
across
