# shellcheck shell=bash
# Which members of an archive are taken: by need, in groups, whole, and for weak and common symbols.
echo 'int second(void); int first(void) { return second(); }' >first.c
echo 'int third(void); int second(void) { return third(); }' >second.c
echo 'int third(void) { return 3; }' >third.c
echo 'int optional(void) { return 1; } int common;' >optional.c
cat >main.c <<'END'
#include <stdio.h>
int first(void), optional(void) __attribute__((weak)), common;
__attribute__((weak)) int replaced(void) { return 0; }
int main(void) { return printf("%d, optional %d, replaced %d\n", first(), optional != 0, replaced()) < 0; }
END
echo 'int replaced(void) { return 1; }' >replaced.c
$CC -fcommon -c ./*.c
$AR rcs libouter.a first.o third.o optional.o replaced.o
$AR rcs libinner.a second.o
echo 'GROUP(libouter.a libinner.a)' >libboth.so
link_with() { build_and_run "$CC" main.o -L. "$@"; }
show repeated link_with -louter -linner -louter
show group link_with -Wl,--start-group -louter -linner -Wl,--end-group
show script link_with -lboth
show whole link_with -Wl,--whole-archive -louter -Wl,--no-whole-archive -linner
show 'asked for' link_with -u optional -lboth
