#!/bin/bash
# Takes the libraries that gdb loads, and the part of Python's modules that needs no others.
set -euo pipefail
mkdir /out/lib
cd /out/lib
cp -L /conda/lib/lib{python3.*.so.1.0,expat.so.1,ncursesw.so.6,tinfow.so.6,tinfo.so.6} .
modules=$(basename /conda/lib/python3.??)
cp -r "/conda/lib/$modules" .
rm -rf "$modules"/{config-*,distutils,ensurepip,idlelib,lib2to3,pydoc_data,test,tkinter,turtledemo,venv}
find . -name __pycache__ -prune -exec rm -r {} +
for module in "$modules"/lib-dynload/*; do
  for library in $(patchelf --print-needed "$module"); do
    [[ -e $library || ! -e /conda/lib/$library ]] || rm -f "$module"
  done
done
find . -name '*.so*' -type f -exec "$STRIP" --strip-debug {} +
