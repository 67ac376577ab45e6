#!/bin/bash
# Writes the few headers that GCC's configure reads from a libc, so that one compiler build serves many sysroots.
# The arguments are the versions of glibc at which the compiler changes, oldest first.
set -euo pipefail
mkdir -p /out/usr/include
cd /out/usr/include
touch features.h limits.h stdio.h
for version in "$@"; do
  if [[ $GLIBC ]] && printf '%s\n' "$version" "$GLIBC" | sort -CV; then
    printf '#define __GLIBC__ %s\n#define __GLIBC_MINOR__ %s\n' "${version%.*}" "${version#*.}" >features.h
  fi
done
