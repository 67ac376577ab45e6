# shellcheck shell=bash
# --gc-sections drops what nothing uses, and keeps constructors and a table in a section.
cat >main.c <<'END'
#include "twin.h"
void missing(void);
void unused_function(void) { missing(); }
int unused_data[100] = {1};
int asked_for(void) { return 1; }
static int started;
__attribute__((constructor)) static void start(void) { started = 1; }
int main(void) { return holds("constructor", started); }
END
cat >table.c <<'END'
#include "twin.h"
static const int entries[] __attribute__((section("table"), used)) = {3, 4};
extern const int __start_table[], __stop_table[];
int main(void) { return say("%d entries", (int)(__stop_table - __start_table)); }
END
build_and_run "$CC" -ffunction-sections -fdata-sections main.c -Wl,--gc-sections,-u,asked_for,-Map=map
holds dropped omits unused_ "$NM" a.out
holds 'kept by -u' prints asked_for "$NM" a.out
holds map grep -q asked_for map
show table build_and_run "$CC" table.c -Wl,--gc-sections
