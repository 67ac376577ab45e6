# shellcheck shell=bash
# A standard exception, error code or locale outlives the plugin that made it.
cat >plugin.cc <<'END'
#include "twin.h"
#include <locale>
#include <system_error>
EXPORT void fail() { throw std::runtime_error("from the plugin"); }
EXPORT void get_code(std::error_code *code) { *code = std::error_code(2, std::generic_category()); }
EXPORT void get_locale(std::locale *locale) { *locale = std::locale::classic(); }
END
cat >main.cc <<'END'
#include "twin.h"
#include <locale>
#include <system_error>
struct Plugin {
  Plugin() { other_library = load("./plugin.so", RTLD_LOCAL); }
  ~Plugin() { dlclose(other_library); }
};
static void closed_on_the_way() {
  try { Plugin plugin; call("fail"); } catch (const std::exception &error) { say("closed while unwinding: %s", error.what()); }
}
static void kept() {
  std::exception_ptr kept;
  { Plugin plugin; try { call("fail"); } catch (...) { kept = std::current_exception(); } }
  try { std::rethrow_exception(kept); } catch (const std::exception &error) { say("kept: %s", error.what()); }
}
static void code() {
  std::error_code code;
  { Plugin plugin; call("get_code", &code); }
  say("category: %s", code.category().name());
}
static void locale() {
  std::locale locale;
  { Plugin plugin; call("get_locale", &locale); }
  say("locale: %c", std::toupper('a', locale));
}
int main() {
  holds("unwinding ends well", !ending_of(closed_on_the_way));
  holds("exception_ptr ends well", !ending_of(kept));
  holds("error code ends well", !ending_of(code));
  holds("locale ends well", !ending_of(locale));
}
END
$CXX -shared -fPIC plugin.cc -o plugin.so
build_and_run "$CXX" main.cc -ldl
