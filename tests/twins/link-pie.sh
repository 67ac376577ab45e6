# shellcheck shell=bash
# Programs with and without a fixed address share data and function addresses with a library.
cat >library.c <<'END'
int counter = 5;
int raise_counter(void) { return ++counter; }
void *address_there(void) { return raise_counter; }
END
cat >main.c <<'END'
#include "twin.h"
extern int counter;
int raise_counter(void);
void *address_there(void);
int main(void) {
  counter += 10, raise_counter();
  say("counter: %d", counter);
  holds("one address", address_there() == raise_counter);
  return 0;
}
END
$CC -shared -fPIC library.c -o library.so
link_with() { build_and_run "$CC" "$@" main.c ./library.so && show type type_of a.out; }
part default link_with
part pie link_with -fPIE -pie
part no-pie link_with -fno-pie -no-pie
part no-plt link_with -fno-plt
# LDFLAGS often holds -pie, and libraries get it too.
$CC -pie -shared -fPIC library.c -o library.so
part library-with-pie link_with
