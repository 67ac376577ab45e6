# shellcheck shell=bash
# Constructors run by priority and then in link order, and destructors the other way round.
cat >noisy.h <<'END'
#include "twin.h"
namespace {
struct Noisy {
  const char *name;
  Noisy(const char *name) : name(name) { say("made: %s", name); }
  ~Noisy() { say("destroyed: %s", name); }
};
}
END
cat >first.cc <<'END'
#include "noisy.h"
static Noisy plain("first, plain"), late __attribute__((init_priority(3000))) ("3000");
__attribute__((constructor(200))) static void start() { say("made: function 200"); }
__attribute__((destructor(200))) static void stop() { say("destroyed: function 200"); }
int main() { say("main: runs"); }
END
cat >second.cc <<'END'
#include "noisy.h"
static Noisy plain("second, plain"), early __attribute__((init_priority(500))) ("500");
__attribute__((destructor(101))) static void stop() { say("destroyed: function 101"); }
END
$CXX -c first.cc second.cc
part plain build_and_run "$CXX" first.o second.o
part gc-sections build_and_run "$CXX" first.o second.o -Wl,--gc-sections
part static build_and_run "$CXX" first.o second.o -static
