# shellcheck shell=bash
./configure --build="$BUILD" --disable-shared "$@" CFLAGS=-O1
make libarchive_test
# The tests that are left out take minutes under QEMU, or need a locale or a program that the sysroot lacks.
readarray -t names < <(grep -ohP '^DEFINE_TEST\(\Ktest_(read_format|write_format|read_filter|write_filter|compat|entry|archive)\w+' \
  libarchive/test/list.h | grep -v 'large\|huge')
LC_ALL=C $RUN ./libarchive_test -r "$PWD/libarchive/test" "${names[@]}"
