# shellcheck shell=bash
# --wrap, --defsym and RTLD_NEXT put a function in front of another.
cat >main.cc <<'END'
#include "twin.h"
static int wrapped, thrown;
extern "C" {
int __real_atoi(const char *), alias();
void __real___cxa_throw(void *, void *, void *);
int __wrap_atoi(const char *text) { return wrapped++, __real_atoi(text); }
void __wrap___cxa_throw(void *object, void *type, void *destroy) { thrown++, __real___cxa_throw(object, type, destroy); }
int original() { return 6; }
}
int main() {
  int number = atoi("12");
  say("libc: %d after %d call", number, wrapped);
  try { throw 1; } catch (int) { say("runtime: %d call", thrown); }
  say("defsym: %d", alias());
}
END
cat >front.c <<'END'
#include "twin.h"
long atol(const char *text) { return ((long (*)(const char *))symbol(RTLD_NEXT, "atol"))(text) + 1; }
END
printf '#include "twin.h"\nint main(void) { return say("%%ld", atol("41")); }\n' >user.c
build_and_run "$CXX" main.cc -Wl,--wrap=atoi,--wrap=__cxa_throw,--defsym=alias=original
$CC -shared -fPIC front.c -o front.so -ldl
show RTLD_NEXT build_and_run "$CC" user.c ./front.so
