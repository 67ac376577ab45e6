# shellcheck shell=bash
# Error codes compare by their category's address, so each category must exist once.
cat >other.cc <<'END'
#include "twin.h"
#include <cerrno>
#include <ios>
#include <system_error>
EXPORT void generic(std::error_code *code) { *code = {ENOENT, std::generic_category()}; }
EXPORT void from_system(std::error_code *code) { *code = {EACCES, std::system_category()}; }
EXPORT void stream(std::error_code *code) { *code = std::io_errc::stream; }
EXPORT void cleared(std::error_code *code) { code->clear(); }
EXPORT void fail() { throw std::system_error(EEXIST, std::generic_category()); }
END
cat >one.cc <<'END'
#include "twin.h"
#include <cerrno>
#include <ios>
#include <system_error>
static std::error_code from(const char *name) { std::error_code code; return call(name, &code), code; }
CHECKS {
  holds("generic", from("generic") == std::make_error_code(std::errc::no_such_file_or_directory));
  holds("system", from("from_system").category() == std::system_category());
  holds("system as a condition", from("from_system") == std::errc::permission_denied);
  holds("iostream", from("stream") == std::io_errc::stream);
  holds("no error", from("cleared") == std::error_code());
  try { call("fail"); } catch (const std::system_error &error) { holds("thrown", error.code() == std::errc::file_exists); }
  say("message: %s", from("generic").message().c_str());
}
END
across
