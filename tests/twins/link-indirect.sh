# shellcheck shell=bash
# A program links with a library whose own needs it does not name, of the system or of the project.
echo 'int base(void) { return 40; }' >base.c
cat >middle.c <<'END'
#include "twin.h"
#include <math.h>
#include <time.h>
#include <utmp.h>
int base(void);
int middle(double eight) {
  timer_t timer;
  return base() + lround(cbrt(eight)) + timer_create(CLOCK_REALTIME, 0, &timer) + !dlopen(0, RTLD_NOW) + (login_tty(-1) == 0);
}
END
printf '#include "twin.h"\nint middle(double);\nint main(void) { return say("%%d", middle(8)); }\n' >main.c
echo 'int base(void), middle(double); int main(void) { return base() + middle(8); }' >careless.c
mkdir lib
$CC -shared -fPIC base.c -o lib/libbase.so
$CC -fPIC -c middle.c main.c
middle_with() { $CC -shared middle.o -o libmiddle.so -Llib -lbase -lm -lrt -ldl -lutil "$@"; }
middle_with
by_variable() { $CC main.o ./libmiddle.so -Wl,-rpath-link,lib && LD_LIBRARY_PATH=lib run ./a.out; }
show rpath-link by_variable
middle_with -Wl,-rpath,"\$ORIGIN/lib"
show "the library's ORIGIN" build_and_run "$CC" main.o ./libmiddle.so
holds 'not needed directly' omits libbase needed_by a.out
holds 'no use without naming it' fails_with base "$CC" careless.c ./libmiddle.so
middle_with -Wl,-rpath,"$PWD/lib"
show "the library's absolute path" build_and_run "$CC" main.o ./libmiddle.so
middle_with
show "the program's absolute path" build_and_run "$CC" main.o ./libmiddle.so -Wl,-rpath,"$PWD/lib",--disable-new-dtags
