#!/bin/sh
# Runs a program for @TRIPLE@ under QEMU, on the oldest CPU, and on the sysroot or ROOTSMITH_RUN_ROOT.
top=$(dirname -- "$(dirname -- "$(readlink -f -- "$0")")")
root=${ROOTSMITH_RUN_ROOT:-$top/@TRIPLE@/sysroot}
export LD_LIBRARY_PATH="${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$top/@TRIPLE@/runtime"
# A derived glibc has no code, so the one that it was derived from comes first.
if [ -d "$root/usr/lib/glibc-base" ]; then
  for system in "$root/usr/lib/glibc-base" "$root"; do
    for folder in lib/@MULTIARCH@ usr/lib/@MULTIARCH@ lib64 usr/lib64 lib usr/lib; do
      LD_LIBRARY_PATH=$LD_LIBRARY_PATH:$system/$folder
    done
  done
  root=$root/usr/lib/glibc-base
fi
exec "$top/libexec/qemu-@QEMU@" -cpu "${QEMU_CPU:-@QEMU_CPU@}" -L "$root" "$@"
