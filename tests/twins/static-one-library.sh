# shellcheck shell=bash
# -Bstatic and -l: pick an archive for one library, and leave the rest shared.
echo 'const char *kind(void) { return KIND; }' >kind.c
printf '#include <stdio.h>\nconst char *kind(void);\nint main(void) { return puts(kind()) < 0; }\n' >main.c
$CC -DKIND='"shared"' -shared -fPIC kind.c -o libkind.so
$CC -DKIND='"static"' -c kind.c main.c
$AR rcs libkind.a kind.o
link_with() { build_and_run "$CC" main.o -L. -Wl,-rpath,"$PWD" "$@"; }
show default link_with -lkind
show 'by file name' link_with -l:libkind.a
show 'by state' link_with -Wl,--push-state,-Bstatic -lkind -Wl,--pop-state
show Bstatic link_with -Wl,-Bstatic -lkind -Wl,-Bdynamic
holds 'libc stays shared' prints '^libc\.' needed_by a.out
