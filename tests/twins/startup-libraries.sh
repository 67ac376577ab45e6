# shellcheck shell=bash
# Libraries start after what they need and end before it.
cat >part.c <<'END'
#include "twin.h"
__attribute__((constructor)) static void start(void) { say("start: " NAME); }
__attribute__((destructor)) static void stop(void) { say("stop: " NAME); }
int CALLS(void);
int DEFINES(void) { return CALLS() < 0; }
END
$CC -shared -fPIC part.c -DNAME='"base"' -DDEFINES=base -DCALLS=getpid -o libbase.so
$CC -shared -fPIC part.c -DNAME='"middle"' -DDEFINES=middle -DCALLS=base -o libmiddle.so -L. -lbase -Wl,-rpath,"\$ORIGIN"
build_and_run "$CC" part.c -DNAME='"program"' -DDEFINES=main -DCALLS=middle ./libmiddle.so
