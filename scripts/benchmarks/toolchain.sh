#!/bin/bash
# Builds the compilers of centos7-aarch64 by hand, then with rootsmith, then for a second glibc, and compiles with them.
# BENCH_STORE names a new folder in which to keep the store.
# shellcheck source=scripts/benchmarks/common.bash
source scripts/benchmarks/common.bash

store=${BENCH_STORE:-$work/store}
write_spec() { printf 'schema: 1\nname: %s\n%s\n' "$1" "$2" >"$1.yaml"; }
build() { printf '%q ' "$ROOTSMITH" build --vendor "$work/inputs" --cache "$store" -o "$work/out" "$work/$1.yaml" "${@:2}"; }

write_spec ours 'extends: centos7-aarch64'
write_spec floor $'extends: centos7-aarch64\nsysroot: {packages: [sysroot_linux-aarch64=2.28, kernel-headers_linux-aarch64=4.18.0]}\ntarget: {glibc: 2.28}'
write_spec conda $'extends: centos7-aarch64-prebuilt\ngcc: {version: 14.3.0, languages: [c, c++, lto]}'
"$ROOTSMITH" vendor ours.yaml floor.yaml conda.yaml inputs >&2

# The sysroot is built in a separate store, so that the measured store starts empty.
eval "$(store=$work/sysroot-store build ours --only sysroot)" >&2
RUNS=1 baseline 'configure and make by hand' "$(printf '%q ' "$project/scripts/benchmarks/gcc-by-hand" \
  "$work/ours.lock" "$work/inputs" "$work/out/ours-sysroot.tar.zst")"
RUNS=1 row 'the toolchain, from an empty store' "$(build ours --only toolchain)"
RUNS=1 row 'the same for a second glibc' "$(build floor --only toolchain)"

eval "$(build conda --only toolchain)" >&2
beside=
for name in conda ours; do
  tar -xf "out/$name-toolchain.tar.zst"
  row "GoogleTest, compiled by the GCC of $name.yaml" "source ../$name/activate
    cmake -G Ninja -DCMAKE_BUILD_TYPE=Release /usr/src/googletest; ninja -j $(nproc)"
done
