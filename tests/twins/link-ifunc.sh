# shellcheck shell=bash
# A resolver picks a function when the program starts, in a library and in a static program.
cat >pick.c <<'END'
static int chosen(void) { return 7; }
static int (*resolve(void))(void) { return chosen; }
int picked(void) __attribute__((ifunc("resolve")));
END
printf '#include <stdio.h>\nint picked(void);\nint main(void) { return printf("%%d\\n", picked()) < 0; }\n' >main.c
through_library() { $CC -shared -fPIC pick.c -o libpick.so && build_and_run "$CC" main.c ./libpick.so; }
show program build_and_run "$CC" main.c pick.c
show library through_library
show static build_and_run "$CC" -static main.c pick.c
