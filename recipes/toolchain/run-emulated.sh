#!/bin/sh
# Runs a program for @TRIPLE@ under QEMU, on the sysroot and the oldest CPU.
top=$(dirname -- "$(dirname -- "$(readlink -f -- "$0")")")
export LD_LIBRARY_PATH="${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$top/@TRIPLE@/runtime"
exec "$top/libexec/qemu-@QEMU@" -cpu "${QEMU_CPU:-@QEMU_CPU@}" -L "$top/@TRIPLE@/sysroot" "$@"
