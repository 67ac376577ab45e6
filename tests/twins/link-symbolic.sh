# shellcheck shell=bash
# A program overrides a library's function and data, unless the library binds them to itself.
cat >library.c <<'END'
const char *data = "library";
const char *function(void) { return "library"; }
const char *call_function(void) { return function(); }
const char *read_data(void) { return data; }
END
cat >main.c <<'END'
#include <stdio.h>
const char *data = "program", *call_function(void), *read_data(void);
const char *function(void) { return "program"; }
int main(void) { return printf("function of the %s, data of the %s\n", call_function(), read_data()) < 0; }
END
$CC -fPIC -c library.c
$CC -shared library.o -o library.so
$CC main.c ./library.so
library_with() { $CC -shared library.o -o library.so "$@" && run ./a.out; }
echo '{ function; };' >list
show default library_with
show symbolic library_with -Wl,-Bsymbolic
show symbolic-functions library_with -Wl,-Bsymbolic-functions
show dynamic-list library_with -Wl,--dynamic-list=list
