# shellcheck shell=bash
# The flags that leave out libraries and start-up files leave out all of them.
write_hello
echo 'void _start(void) { for (;;) {} }' >bare.c
echo 'int add(int a, int b) { return a + b; }' >add.c
$CC -ffreestanding -fPIC -c bare.c add.c
$CC -c hello.c
bare_with() { "$@" -nostdlib -static bare.o -o bare && omits ' (main|_init|__libc_start_main|__cxa_.*)$' "$NM" bare; }
needs_nothing() { "$@" -nostdlib -shared add.o -o add.so && omits . needed_by add.so; }
holds 'bare program' bare_with "$CC"
holds 'bare program, C++ driver' bare_with "$CXX"
holds 'bare library' needs_nothing "$CC"
holds 'bare library, C++ driver' needs_nothing "$CXX"
holds 'no libc' fails_with puts "$CC" -nodefaultlibs hello.o
part libc-by-name build_and_run "$CC" -nodefaultlibs hello.o -lc "$($CC -print-libgcc-file-name)"
holds 'no start-up files' "$CC" -nostartfiles bare.o
holds 'no headers' fails_with stdio.h "$CC" -nostdinc -c hello.c
holds 'no C++ headers' fails_with cstdio "$CXX" -nostdinc++ -fsyntax-only -xc++ - <<<'#include <cstdio>'
