#!/bin/bash
# Compares two root filesystems of 200,000 small files, and cleans the store that built them.
# shellcheck source=scripts/benchmarks/common.bash
source scripts/benchmarks/common.bash

mkdir files
for folder in $(seq 200); do
  mkdir "files/$folder"
  seq -f "$folder %g" 1000 | split -l 1 -a 3 - "files/$folder/"
done
printf 'schema: 1\nname: many\nrootfs: {configure: false, files: [{path: files, from: files}]}\n' >many.yaml
program=$(printf %q "$ROOTSMITH")
RUNS=1 baseline 'build' "$program build ../many.yaml --only rootfs --cache ../store -o ../old"
echo changed >files/1/aaa
"$ROOTSMITH" build many.yaml --only rootfs --cache store -o new >&2

row 'diff' "! $program diff ../old/many-rootfs.tar.zst ../new/many-rootfs.tar.zst"
row 'cache gc, which keeps all' "$program cache gc --cache ../store"
RUNS=1 row 'cache gc --all' "$program cache gc --all --cache ../store"
