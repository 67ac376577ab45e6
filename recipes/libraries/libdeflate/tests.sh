# shellcheck shell=bash
"$CC" -w -O1 -c /zlib/{adler32,crc32,deflate,inffast,inflate,inftrees,trees,zutil}.c
: >programs/config.h
run() { "$CC" -w -O1 -I. -I/zlib "programs/$1.c" programs/{prog,test}_util.c ./*.o -ldeflate -o "$1" && $RUN "./$1"; }
for_each run test_{checksums,custom_malloc,incomplete_codes,litrunlen_overflow,overread,trailing_bytes}
