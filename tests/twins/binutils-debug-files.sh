# shellcheck shell=bash
# Debug data is split off, linked back, compressed and read, and the stripped program runs.
cat >main.c <<'END'
#include <stdio.h>
int located(void) { return 0; }
int main(void) { return puts("runs") < located(); }
END
# A section is compressed only if that makes it smaller.
printf 'int variable_%d;\n' {1..200} >>main.c
$CC -g main.c
address=$($NM a.out | awk '$3 == "located" { print $1 }')
place_in() { tool addr2line -f -s -e "$1" "$address"; }
show place place_in a.out
tool objcopy --only-keep-debug a.out a.debug
tool objcopy --compress-debug-sections a.debug
$STRIP --strip-unneeded --remove-section=.comment a.out
tool objcopy --add-gnu-debuglink=a.debug a.out
holds stripped omits '\.debug_|\.symtab' tool readelf -WS a.out
show 'stripped program' run ./a.out
holds compressed prints '\.debug_.* [A-Z]*C ' tool readelf -WS a.debug
show 'place through the link' place_in a.out
compress_with_driver() { $CC -g -gz main.c && prints '\.debug_.* [A-Z]*C ' tool readelf -WS a.out; }
holds -gz compress_with_driver
