#!/bin/bash
# Links a library's small program with no flag but its own -l, and runs it on the sysroot and the oldest CPU.
set -euo pipefail
# shellcheck source=/dev/null
source "$PREFIX/activate$FAMILY"
if [[ -e /recipe/proof.c ]]; then set -- "$CC" /recipe/proof.c "$@"; else set -- "$CXX" /recipe/proof.c?* "$@"; fi
"$@" -shared -fPIC -Wl,-z,text -o proof.so
"$@" -o proof
LD_BIND_NOW=1 timeout --verbose 300 "$TARGET-run" ./proof
