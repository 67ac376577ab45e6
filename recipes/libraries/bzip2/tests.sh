# shellcheck shell=bash
"$CC" -O2 -D_FILE_OFFSET_BITS=64 bzip2.c -lbz2 -o bzip2
make -o bzip2 test
