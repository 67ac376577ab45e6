#!/bin/sh
# gdb for @TRIPLE@, which takes libraries from the sysroot and prints the C++ library's types.
rs_top=$(dirname -- "$(dirname -- "$(readlink -f -- "$0")")")
# shellcheck source=recipes/toolchain/run-root.sh
. "$rs_top/libexec/@TRIPLE@-run-root"
export TERMINFO_DIRS="${TERMINFO_DIRS-/etc/terminfo:/lib/terminfo:/usr/share/terminfo}"
exec "$rs_top/libexec/gdb/bin/gdb" -eiex 'set python ignore-environment on' -eiex 'set python dont-write-bytecode on' \
  -ix "$rs_top/libexec/gdb/start.gdb" -iex "set sysroot $rs_root" -iex "set solib-search-path $rs_libraries" "$@"
