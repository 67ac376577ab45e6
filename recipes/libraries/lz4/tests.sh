# shellcheck shell=bash
cd ../.. || exit
run() {
  "$CC" -w -O2 -Ilib -Iprograms -DXXH_NAMESPACE=LZ4_ "tests/$1.c" -llz4 -o "$1"
  $RUN "./$1" -s1 -i100
}
for_each run fuzzer frametest decompress-partial
