# shellcheck shell=bash
# The -M flags list a project's headers, and the system's only when asked to, by paths that exist.
mkdir include
echo '#include "with space.h"' >include/own.h
touch 'include/with space.h'
printf '#include <stdio.h>\n#include <stddef.h>\n#include "own.h"\nint one;\n' >main.c
printf '#include <cstddef>\n#include "own.h"\n' >other.cc
rule() { "$@" | sed -z 's/ *\\\n */ /g' | grep .; }
written() { $CC -Iinclude -c main.c "${@:2}" && rule cat "$1"; }
all_exist() { "$@" | tr ' ' '\n' | grep ^/ | xargs ls; }
show -MM rule "$CC" -Iinclude -MM main.c
show '-MM for C++' rule "$CXX" -Iinclude -MM other.cc
show -MG rule "$CC" -MM -MG main.c
show -MMD written main.d -MMD
show '-MF, -MT and -MP' written named.d -MMD -MP -MF named.d -MT target
show -Wp written passed.d -Wp,-MMD,passed.d
show -isystem rule "$CC" -isystem include -MM main.c
holds '-M has the system' prints /stdio.h "$CC" -Iinclude -M main.c
holds 'its paths exist' all_exist "$CXX" -Iinclude -M other.cc
