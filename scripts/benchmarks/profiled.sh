#!/bin/bash
# Compiles GoogleTest, which no GCC was trained on, with conda-forge's GCC and with the same version built with a profile.
# BENCH_STORE names a store that may already hold the profiled GCC.
# shellcheck source=scripts/benchmarks/common.bash
source scripts/benchmarks/common.bash

write_spec() {
  printf 'schema: 1\nname: %s\nextends: %s\ngcc: {version: 14.3.0, %s}\n' "$@" >"$1.yaml"
}
write_spec conda centos7-aarch64-prebuilt 'provider: prebuilt, languages: [c, c++, lto]'
write_spec profiled centos7-aarch64 'optimize: profile'

for name in conda profiled; do
  "$ROOTSMITH" install "$name.yaml" "$name" --cache "${BENCH_STORE:-store}" >&2
done
# The compilers take turns, because a virtual machine's speed drifts by more than they differ.
for _ in 1 2 3 4 5; do
  beside=
  for name in conda profiled; do
    RUNS=1 row "GoogleTest, compiled by the GCC of $name.yaml" "source ../$name/activate
      cmake -G Ninja -DCMAKE_BUILD_TYPE=Release /usr/src/googletest; ninja -j $(nproc)"
  done
done
