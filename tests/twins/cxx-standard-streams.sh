# shellcheck shell=bash
# A process has one std::cout and one std::cin, with one state and one buffer each.
cat >other.cc <<'END'
#include "twin.h"
#include <iostream>
EXPORT void *address() { return &std::cout; }
EXPORT void print(const char *text, int number) { std::cout << text << number << '\n'; }
EXPORT int read_number() { int number = -1; std::cin >> number; return number; }
EXPORT int new_index() { return std::ios_base::xalloc(); }
END
cat >one.cc <<'END'
#include "twin.h"
#include <iostream>
#include <sstream>
CHECKS {
  freopen("numbers", "r", stdin);
  std::ios::sync_with_stdio(false);
  holds("one object", call<void *>("address") == &std::cout);
  int index = std::ios_base::xalloc();
  say("step between indexes: %d", call<int>("new_index") - index);

  int first = 0;
  std::cin >> first;
  say("input: %d then %d", first, call<int>("read_number"));

  std::stringbuf captured;
  std::streambuf *usual = std::cout.rdbuf(&captured);
  call("print", "redirected: ", 1);
  std::cout.rdbuf(usual);
  holds("captured", captured.str() == "redirected: 1\n");

  std::cout << "order: 1\n";
  call("print", "order: ", 2);
  std::cout << std::hex;
  call("print", "in hex, flushed at exit: ", 255);
}
END
echo 10 20 >numbers
across
