#!/bin/bash
# Makes an image of 100 packages, then of 1000. They are made up: 20 files of text each, 700 kB in all.
# shellcheck source=scripts/benchmarks/common.bash
source scripts/benchmarks/common.bash

mkdir debs
for number in $(seq 1000); do
  mkdir -p "package/usr/share/p$number"
  head -c 525000 /dev/urandom | base64 | split -b 36000 - "package/usr/share/p$number/"
  pack_filler "$number" "p$(((number + 1) / 2))"
done
serve_debs debs

beside=
for count in 100 1000; do
  write_mirror_spec filler "$(seq -s, -f p%g $count)" $'  configure: false\nimage: {}'
  row "$count packages" "cp ../filler.yaml . && $(printf %q "$ROOTSMITH") build filler.yaml --only image --cache store"
done
