#!/bin/bash
# Compares two root filesystems of 200,000 small files, and cleans the store that built them.
# shellcheck source=scripts/benchmarks/common.bash
source scripts/benchmarks/common.bash

mkdir debs
for number in $(seq 201); do
  mkdir -p "package/p$number"
  seq -f "$number %g" 1000 | split -l 1 -a 3 - "package/p$number/"
  pack_filler "$number"
done
serve_debs debs

program=$(printf %q "$ROOTSMITH")
write_mirror_spec many "$(seq -s, -f p%g 200)" '  configure: false'
RUNS=1 baseline 'build' "$program build ../many.yaml --only rootfs --cache ../store -o ../old"
write_mirror_spec many "$(seq -s, -f p%g 2 201)" '  configure: false'
"$ROOTSMITH" build many.yaml --only rootfs --cache store -o new >&2

row 'diff' "! $program diff ../old/many-rootfs.tar.zst ../new/many-rootfs.tar.zst"
row 'cache gc, which keeps all' "$program cache gc --cache ../store"
cp -a store copy
RUNS=1 baseline 'rm -r, of a copy of the store' 'rm -r ../copy'
RUNS=1 row 'cache gc --all' "$program cache gc --all --cache ../store"
