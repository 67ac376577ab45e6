# shellcheck shell=bash
# Which of the libraries on the command line a program comes to need.
write_hello
echo 'int unused(void) { return 0; }' >unused.c
$CC -shared -fPIC unused.c -o libunused.so
$CC -c hello.c
needs_it() { $CC hello.o -L. "$@" && needed_by a.out | awk '/libunused/ { found = 1 } END { print found ? "needed" : "dropped" }'; }
show default needs_it -lunused
show as-needed needs_it -Wl,--as-needed -lunused
show no-as-needed needs_it -Wl,--no-as-needed -lunused
show 'after a restored state' needs_it -Wl,--no-as-needed,--push-state,--as-needed -lm -Wl,--pop-state -lunused
$CXX hello.o -Wl,--as-needed
holds 'C code needs no C++ runtime' omits 'c\+\+' needed_by a.out
