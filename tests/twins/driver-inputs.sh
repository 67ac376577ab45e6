# shellcheck shell=bash
# Sources come from standard input, under any name, preprocessed or as assembly, with the driver called in any way.
write_hello
cp hello.c hello.txt
show stdin build_and_run "$CC" -xc - <hello.c
show 'named language' build_and_run "$CXX" -xc++ hello.txt
$CC -E hello.c -o hello.i
show preprocessed build_and_run "$CC" hello.i
show save-temps build_and_run "$CC" -save-temps=obj hello.c
cat >data.S <<'END'
#include <asm/errno.h>
  .section .rodata
  .balign 4
  .globl number
number: .4byte ENOENT
  .section .note.GNU-stack, "", %progbits
END
printf '#include <stdio.h>\nextern const int number;\nint main(void) { return printf("%%d\\n", number) < 0; }\n' >main.c
show assembly build_and_run "$CC" main.c data.S -Wa,--noexecstack
holds 'stack is not executable' prints 'GNU_STACK.* RW ' tool readelf -Wl a.out

mkdir links 'odd, name'
ln -s "$(command -v "$CXX")" "links/$CXX"
show 'through a link' build_and_run "links/$CXX" -xc++ hello.txt
show 'with no environment' build_and_run env -i PATH=/usr/bin:/bin "$(command -v "$CC")" hello.c
TMPDIR="$PWD/odd, name" show 'with an odd TMPDIR' build_and_run "$CC" hello.c
