# shellcheck shell=bash
# A version script picks the exports, and an old program keeps the old version of a function.
cat >library.c <<'END'
int internal(void) { return 1; }
#ifdef SECOND
int old_answer(void) { return internal(); }
int new_answer(void) { return 2; }
__asm__(".symver old_answer, answer@ONE\n.symver new_answer, answer@@TWO");
#else
int answer(void) { return internal(); }
#endif
END
printf '#include <stdio.h>\nint answer(void);\nint main(void) { return printf("%%d\\n", answer()) < 0; }\n' >main.c
echo 'ONE { global: answer; local: *; };' >first.map
echo 'TWO { global: answer; } ONE;' | cat first.map - >second.map
$CC -shared -fPIC library.c -o library.so -Wl,--version-script=first.map
$CC main.c ./library.so -o old
show 'first exports' own_exports_of library.so
$CC -shared -fPIC -DSECOND library.c -o library.so -Wl,--version-script=second.map
show 'second exports' own_exports_of library.so
show 'old program' run ./old
show 'new program' build_and_run "$CC" main.c ./library.so

echo 'namespace api { int open(int) { return *new int(1); } } int closed() { return 2; }' >names.cc
echo '{ global: extern "C++" { api::*; }; local: *; };' >names.map
$CXX -shared -fPIC names.cc -o names.so -Wl,--version-script=names.map
show 'C++ exports' own_exports_of names.so

# Projects list names that only some of their configurations define.
echo '{ global: answer; only_on_windows; local: *; };' >spare.map
holds 'a name that is not defined' "$CC" -shared -fPIC library.c -o spare.so -Wl,--version-script=spare.map
