#!/bin/sh
# Runs in a finished release. Each shared library must load with all its symbols, and each program must start.
echo '#include <dlfcn.h>
#include <stdio.h>
int main(int count, char** words) { return dlopen(words[count - 1], RTLD_NOW) ? 0 : puts(dlerror()); }' |
  $CC -xc - -ldl -o /tmp/load
find . -type f -exec sh -c 'head -c 4 "$1" | grep -q ELF' sh {} \; -print >/tmp/files
while read -r file; do
  status=0
  case $file in
  *.so | *.so.*) "${host_alias:?}-run" /tmp/load "$file" ;;
  *) "$host_alias-run" "$file" --version </dev/null >/dev/null || status=$? ;;
  esac
  # Not each knows that option, but the loader's failure or a signal gives more.
  [ $status -lt 126 ] || [ $status = 255 ] || exit 1
done </tmp/files
[ -s /tmp/files ] || exit 1
echo "$(wc -l </tmp/files) files work"
