# shellcheck shell=bash
# -gsplit-dwarf leaves the debug data beside the object, and each version of DWARF links.
cat >main.c <<'END'
#include <stdio.h>
struct { int only_in_debug_data; } value;
int main(void) { return puts("runs") < value.only_in_debug_data; }
END
$CC -g -gsplit-dwarf -c main.c
text_of() { tool objcopy --decompress-debug-sections "$1" plain && tool strings -a plain; }
holds 'types are in the dwo' prints only_in_debug_data text_of main.dwo
show program build_and_run "$CC" -gsplit-dwarf main.o
holds 'it names the dwo' prints main.dwo text_of a.out
holds 'it has no types' omits only_in_debug_data text_of a.out
in_version() { $CC "-gdwarf-$1" main.c && prints main.c tool addr2line -e a.out "$($NM a.out | awk '$3 == "main" { print $1 }')"; }
holds 'DWARF 4' in_version 4
holds 'DWARF 5' in_version 5
