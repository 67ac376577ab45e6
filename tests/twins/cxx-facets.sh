# shellcheck shell=bash
# A process has one global locale, and a facet has the same place in it on both sides.
cat >other.cc <<'END'
#include "twin.h"
#include <locale>
#include <sstream>
EXPORT void format(char *text) { std::ostringstream out; out << 1234567; strcpy(text, out.str().c_str()); }
EXPORT char separator(const std::locale *locale) { return std::use_facet<std::numpunct<char>>(*locale).thousands_sep(); }
EXPORT bool is_classic(const std::locale *locale) { return *locale == std::locale::classic(); }
EXPORT bool has_all(const std::locale *locale) {
  return std::has_facet<std::ctype<wchar_t>>(*locale) && std::has_facet<std::time_put<char>>(*locale) &&
         std::has_facet<std::collate<char>>(*locale);
}
EXPORT void reset() { std::locale::global(std::locale::classic()); }
END
cat >one.cc <<'END'
#include "twin.h"
#include <locale>
struct Grouped : std::numpunct<char> {
  char do_thousands_sep() const override { return '_'; }
  std::string do_grouping() const override { return "\3"; }
};
CHECKS {
  std::locale grouped(std::locale::classic(), new Grouped);
  holds("classic", call<bool>("is_classic", &std::locale::classic()));
  holds("standard facets", call<bool>("has_all", &grouped));
  say("own facet: %c", call<char>("separator", &grouped));
  std::locale::global(grouped);
  char text[32];
  call("format", text);
  say("global locale: %s", text);
  call("reset");
  holds("reset there", std::locale() == std::locale::classic());
}
END
across
