# shellcheck shell=bash
# A linker script adds a section to the default layout, and a file is linked in as data.
cat >main.c <<'END'
#include "twin.h"
static const int second __attribute__((section(".list.2"), used)) = 2, first __attribute__((section(".list.1"), used)) = 1;
extern const int list_start[], list_end[];
int main(void) { return say("%d entries, from %d", (int)(list_end - list_start), list_start[0]); }
END
cat >list.ld <<'END'
SECTIONS { .list : { list_start = .; KEEP(*(SORT(.list.*))) list_end = .; } } INSERT AFTER .rodata;
END
cat >embeds.c <<'END'
#include "twin.h"
extern const char _binary_data_start[], _binary_data_end[];
int main(void) { return say("%.*s", (int)(_binary_data_end - _binary_data_start), _binary_data_start); }
END
printf 'some bytes' >data
show inserted build_and_run "$CC" main.c -Wl,-T,list.ld
show embedded build_and_run "$CC" embeds.c -Wl,-b,binary,data,-b,default,-z,noexecstack
