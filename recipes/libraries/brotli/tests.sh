# shellcheck shell=bash
"$CC" -O2 c/tools/brotli.c -lbrotlienc -o /tmp/brotli
# As tests/run-compatibility-test.cmake and run-roundtrip-test.cmake do, which its CMake files leave out of a cross build.
expand() { $RUN /tmp/brotli -dc "$1" | cmp - "${1%.compressed*}"; }
there_and_back() {
  for quality in 1 6 9 11; do $RUN /tmp/brotli -cq $quality "$1" | $RUN /tmp/brotli -dc | cmp - "$1"; done
}
for_each expand tests/testdata/*.compressed*
for_each there_and_back c/enc/encode.c c/common/dictionary.h c/dec/decode.c
