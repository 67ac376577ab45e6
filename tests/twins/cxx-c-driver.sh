# shellcheck shell=bash
# The C driver links C++ code with -lstdc++, as Cargo, cgo and many makefiles have it do.
cat >code.cc <<'END'
#include <stdexcept>
#include <string>
extern "C" int parse(const char *text) {
  try { return std::stoi(text); } catch (const std::invalid_argument &) { return -1; }
}
END
cat >main.c <<'END'
#include "twin.h"
int parse(const char *);
int main(void) { say("parsed: %d %d", parse("12"), parse("x")); return 0; }
END
$CC -fPIC -c code.cc main.c
$AR rc libcode.a code.o
through_library() { $CC -shared code.o -o libshared.so -lstdc++ -lm -Wl,--no-undefined && build_and_run "$CC" main.o ./libshared.so; }
part archive build_and_run "$CC" main.o libcode.a -lstdc++ -lm
part library through_library
part cxx-driver build_and_run "$CXX" main.o libcode.a -lstdc++
