#!/bin/sh
# Starts one program for @TRIPLE@ under QEMU, on the oldest CPU.
# The kernel calls it with the file and then the file's argv. With an empty file, all the rest is for QEMU.
rs_top=${0%/libexec/*}
# shellcheck source=recipes/toolchain/run-root.sh
. "$rs_top/libexec/@TRIPLE@-run-root"

rs_file=$1
shift
if [ -n "$rs_file" ]; then
  rs_name=$1
  shift
  set -- -0 "$rs_name" -- "$rs_file" "$@"
fi

# QEMU keeps a record for each page that a program reserves, and AddressSanitizer's would fill the machine.
# With 256 GiB to reserve, it stops at once and says why.
# shellcheck disable=SC3045
{ [ "$(ulimit -v)" != unlimited ] || ulimit -S -v 268435456; }

export LD_LIBRARY_PATH="$rs_libraries"
exec "$rs_top/libexec/qemu-@QEMU@" -cpu "${QEMU_CPU:-@QEMU_CPU@}" -L "$rs_root" "$@"
