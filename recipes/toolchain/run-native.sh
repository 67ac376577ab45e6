#!/bin/sh
# Runs a program for @TRIPLE@, which is this machine.
top=$(dirname -- "$(dirname -- "$(readlink -f -- "$0")")")
export LD_LIBRARY_PATH="${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$top/@TRIPLE@/runtime"
exec "$@"
