# shellcheck shell=bash
# Each test aborts or exits with an error if it fails, so DejaGnu is not needed.
run() { "$CC" -w -O2 -DFFI_HIDDEN= -Itestsuite/libffi.call -I/tmp/config -idirafter include "$1" -lffi -lm -pthread -o "$1.run" && $RUN "./$1.run"; }
mkdir /tmp/config
printf '#define %s 1\n' FFI_EXEC_STATIC_TRAMP HAVE_STDINT_H HAVE_INTTYPES_H >/tmp/config/fficonfig.h
# shellcheck disable=SC2046
for_each run $(grep -LE 'dg-do run \{ (target|xfail)' testsuite/libffi.{call,closures}/*.c)
