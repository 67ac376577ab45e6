# shellcheck shell=bash
# LTO works across objects and archives, in a library, and with the flags that build systems add.
echo 'int helper(int x) { return x * 2; } int unused(void) { return 0; }' >helper.c
cat >main.cc <<'END'
#include "twin.h"
extern "C" int helper(int);
int main(int count, char **) { try { throw helper(count + 20); } catch (int value) { say("result: %d", value); } }
END
$CC -O2 -flto -fPIC -c helper.c
$CXX -O2 -flto -c main.cc
$AR rc libhelper.a helper.o
$RANLIB libhelper.a
holds 'nm reads it' prints 'T helper' "$NM" libhelper.a
part archive build_and_run "$CXX" -O2 -flto main.o libhelper.a
holds 'inlined and dropped' omits ' (helper|unused)$' "$NM" a.out
part static build_and_run "$CXX" -O2 -flto -static main.o helper.o
through_library() { $CC -O2 -flto -shared helper.o -o libhelper.so && build_and_run "$CXX" -O2 -flto main.o ./libhelper.so; }
part library through_library
parallel=-flto=auto
[[ $FAMILY == gcc ]] || parallel=-flto=thin
part parallel build_and_run "$CXX" -g -O2 "$parallel" main.cc helper.o
