#!/bin/sh
# Runs a program for @TRIPLE@, which is this machine.
# It cannot call the sysroot's loader, as under glibc 2.17's a static libgfortran then starts up twice.
top=$(dirname -- "$(dirname -- "$(readlink -f -- "$0")")")
export LD_LIBRARY_PATH="${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$top/@TRIPLE@/runtime"
exec "$@"
