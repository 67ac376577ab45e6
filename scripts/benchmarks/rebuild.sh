#!/bin/bash
# Sizes the store that a release leaves. Then builds the prebuilt spec with nothing to do, and with one more library.
# BENCH_BESIDE names another rootsmith, such as an earlier release, to do the same first.
# shellcheck source=scripts/benchmarks/common.bash
source scripts/benchmarks/common.bash

for program in ${BENCH_BESIDE:+"$BENCH_BESIDE"} "$ROOTSMITH"; do
  echo "$program"
  build() { printf '%q ' "$program" build --cache "$work/store" -o "$work/out" "$@"; }
  cp -r "$project/examples/hello" .
  for only in '--only release' ''; do
    eval "$(build hello/hello.yaml) $only" >&2
    printf '%8d MiB in the store, after building examples/hello %s\n' "$(du -sm store | cut -f1)" "$only"
  done

  printf 'schema: 1\nname: it\nextends: centos7-aarch64-prebuilt\n' >it.yaml
  eval "$(build it.yaml)" >&2
  (
    baseline "SHA-256 of the image" 'openssl dgst -sha256 ../out/it-image.tar'
    row 'a build with nothing to do' "$(build ../it.yaml)"
  )
  echo 'sysroot: {packages+: [libdrm-conda-aarch64]}' >>it.yaml
  "$program" vendor it.yaml inputs --cache store >&2
  RUNS=1 row 'one library added to the sysroot' "$(build ../it.yaml)"
  chmod -R u+w store
  rm -r store out inputs hello it.*
done
