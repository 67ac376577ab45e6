# shellcheck shell=bash
# -finstrument-functions calls the program's own hooks, from a library too.
echo 'int inner(void) { return 1; } int outer(void) { return inner() + inner(); }' >library.c
cat >main.c <<'END'
#include "twin.h"
int outer(void);
static char trace[32];
void __cyg_profile_func_enter(void *function, void *caller) { strcat(trace, function == outer ? "[" : "("); }
void __cyg_profile_func_exit(void *function, void *caller) { strcat(trace, function == outer ? "]" : ")"); }
int main(void) { return outer(), say("trace: %s", trace); }
END
$CC -finstrument-functions -shared -fPIC library.c -o library.so
build_and_run "$CC" main.c ./library.so
