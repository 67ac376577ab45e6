# shellcheck shell=bash
# The order of header and library folders, and that a project's own come before the system's.
for folder in quote plain variable system after; do mkdir "$folder" && echo "$folder" >"$folder/which.h"; done
first() { $CC -E -P -xc "$@" - <<<'#include "which.h"' | grep .; }
show -iquote first -idirafter after -isystem system -Iplain -iquote quote
CPATH=variable show -I first -idirafter after -isystem system -Iplain
CPATH=variable show CPATH first -idirafter after -isystem system
C_INCLUDE_PATH=variable show -isystem first -idirafter after -isystem system
C_INCLUDE_PATH=variable show C_INCLUDE_PATH first -idirafter after
show -idirafter first -idirafter after

# gnulib wraps the system's headers in this way.
printf '#include_next <stdlib.h>\n#define WRAPPED 1\n' >system/stdlib.h
holds 'include_next in C' "$CC" -isystem system -fsyntax-only -xc - <<<$'#include <stdlib.h>\nint a = WRAPPED + EXIT_FAILURE;'
holds 'include_next in C++' "$CXX" -isystem system -fsyntax-only -xc++ - <<<$'#include <stdlib.h>\nint a = WRAPPED + EXIT_FAILURE;'

echo 'int own(void) { return 0; }' >own.c
$CC -c own.c
$AR rcs plain/libutil.a own.o
holds '-L comes first' build_and_run "$CC" -xc - -Lplain -lutil <<<'int own(void); int main(void) { return own(); }'
