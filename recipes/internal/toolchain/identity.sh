#!/bin/sh
# Prints a word that changes with the compilers and the sysroot, for Go's cache, which does not look at them.
cd -- "${0%/*}/../@TRIPLE@" || exit
printf %s "$(cat identity)"
# Files that were added to the sysroot by hand count too.
rs_added=$(find sysroot -type f -newer identity -exec cksum {} +)
[ -z "$rs_added" ] || echo "$rs_added" | sort | cksum | sed 's/^/_/; s/ .*//'
