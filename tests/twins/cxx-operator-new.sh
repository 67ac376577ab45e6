# shellcheck shell=bash
# A replaced operator new serves the libraries and the runtime too.
cat >other.cc <<'END'
#include "twin.h"
#include <new>
#include <stdexcept>
#include <string>
EXPORT void single() { delete new int; }
EXPORT void array() { delete[] new int[3]; }
EXPORT void quiet() { delete new (std::nothrow) int; }
EXPORT void text() { std::string(100, 'x'); }
EXPORT void in_runtime() { std::runtime_error("a message"); }
EXPORT void release(int *number) { delete number; }
END
cat >one.cc <<'END'
#include "twin.h"
static int made, freed;
void *operator new(size_t size) { return made++, malloc(size); }
void operator delete(void *block) noexcept { freed++, free(block); }
static void count(const char *name) {
  made = freed = 0;
  call(name);
  say("%s: %d made, %d freed", name, made, freed);
}
CHECKS {
  // A program that takes nothing else from the runtime may not be linked with it, and then exports no operator.
  holds("own exception", throws(int, throw 1));
  count("single"), count("array"), count("quiet"), count("text"), count("in_runtime");
  freed = 0;
  call("release", new int);
  say("made here and freed there: %d", freed);
}
END
# c-local is left out, because there the library with the replacement does not come first in the symbol search.
WAYS='linked local global c-linked c-global' across
