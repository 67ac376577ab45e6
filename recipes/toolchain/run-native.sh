#!/bin/sh
# Runs a program for @TRIPLE@, which is this machine, on the sysroot's libc.
rs_top=$(dirname -- "$(dirname -- "$(readlink -f -- "$0")")")
# shellcheck source=recipes/toolchain/run-root.sh
. "$rs_top/libexec/@TRIPLE@-run-root"

# A static program or a script names no loader.
if [ -z "${1##*/*}" ] && head -c 4096 -- "$1" | tr '\0' '\n' | grep -qa '@LOADER@$'; then
  add_libraries_of "$rs_root"
  exec "$rs_root@LOADER@" --library-path "$rs_libraries" "$@"
fi
export LD_LIBRARY_PATH="${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$rs_top/@TRIPLE@/runtime"
exec "$@"
