# shellcheck shell=bash
# A stream that one side made formats, parses and fails on the other.
cat >other.cc <<'END'
#include "twin.h"
#include <sstream>
EXPORT void format(std::ostream *out) { *out << 12 << ' ' << 2.5 << ' ' << std::boolalpha << true; }
EXPORT int parse(std::istream *in) { int number = 0; *in >> number; return number; }
EXPORT std::istream *make() { return new std::istringstream("77 x"); }
END
cat >one.cc <<'END'
#include "twin.h"
#include <sstream>
CHECKS {
  std::stringstream stream;
  call("format", (std::ostream *)&stream);
  say("formatted there: %s", stream.str().c_str());
  say("parsed there: %d", call<int>("parse", (std::istream *)&stream));
  std::istream *in = call<std::istream *>("make");
  int number = 0;
  *in >> number;
  say("parsed here: %d", number);
  in->exceptions(std::ios::failbit);
  holds("failure", throws(std::ios::failure, call<int>("parse", in)));
  delete in;
}
END
across
