# shellcheck shell=bash
cd ../.. || exit
run() {
  "$CC" -w -O1 -DZSTD_MULTITHREAD -DXXH_NAMESPACE=ZSTD_ -Ilib{,/common,/compress,/dictBuilder,/deprecated} -Iprograms "tests/$1.c" \
    tests/{seqgen,external_matchfinder}.c programs/{datagen,timefn,util}.c -lzstd -o "$1"
  # With a seed, they leave out the unit tests, which take minutes under QEMU.
  $RUN "./$1" -s1 -i60 --no-big-tests
}
for_each run fuzzer zstreamtest invalidDictionaries
