# shellcheck shell=bash
# C++ opens a named locale, and its wide streams convert with it.
cat >main.cc <<'END'
#include "twin.h"
#include <fstream>
#include <iomanip>
#include <sstream>
int main() {
  holds("from the environment", !throws(std::runtime_error, std::locale{""}));
  std::tm day = {};
  std::istringstream("2001-02-03") >> std::get_time(&day, "%Y-%m-%d");
  std::ostringstream date;
  date << std::put_time(&day, "%d %B %Y");
  say("date: %s", date.str().c_str());

  std::locale utf8;
  // Old systems have only the second.
  bool found = !throws(std::runtime_error, utf8 = std::locale("C.UTF-8")) || !throws(std::runtime_error, utf8 = std::locale("en_US.UTF-8"));
  holds("UTF-8 found", found);
  say("UTF-8 upper case: %x", unsigned(std::toupper(L'\xe9', utf8)));
  std::wofstream out;
  out.imbue(utf8);
  out.open("text");
  out << L"\xe9\x65e5" << 12 << std::flush;
  char bytes[16] = "";
  std::ifstream("text").read(bytes, 15);
  holds("UTF-8 written", !strcmp(bytes, "\xc3\xa9\xe6\x97\xa5" "12"));
  _exit(0);
}
END
build_and_run "$CXX" main.cc
