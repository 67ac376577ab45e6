# shellcheck shell=bash
# A library in front of the C++ runtime sees each throw, as tracers of exceptions do.
cat >hook.c <<'END'
#include "twin.h"
int throws_seen;
void __cxa_throw(void *object, void *type, void *destroy) {
  throws_seen++;
  ((void (*)(void *, void *, void *))symbol(RTLD_NEXT, "__cxa_throw"))(object, type, destroy);
}
END
cat >main.cc <<'END'
#include "twin.h"
extern "C" int throws_seen;
int main() { try { throw 1; } catch (int) { say("throws seen: %d", throws_seen); } }
END
$CC -fexceptions -shared -fPIC hook.c -o hook.so -ldl
part hooked build_and_run "$CXX" main.cc ./hook.so
