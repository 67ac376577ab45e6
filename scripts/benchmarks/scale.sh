#!/bin/bash
# Makes an image of 100 packages, then of 1000. They are made up: 20 files of text each, 700 kB in all.
# shellcheck source=scripts/benchmarks/common.bash
source scripts/benchmarks/common.bash

mkdir debs
for number in $(seq 1000); do
  mkdir -p package/DEBIAN "package/usr/share/p$number"
  printf 'Package: p%d\nVersion: 1\nArchitecture: all\nDepends: p%d\nMaintainer: none\nDescription: filler\n' \
    "$number" $(((number + 1) / 2)) >package/DEBIAN/control
  head -c 525000 /dev/urandom | base64 | split -b 36000 - "package/usr/share/p$number/"
  dpkg-deb -Zzstd -z1 --build package debs >/dev/null
  rm -r package
done
serve_debs debs

beside=
for count in 100 1000; do
  write_mirror_spec filler "$(seq -s, -f p%g $count)" $'  configure: false\nimage: {}'
  row "$count packages" "cp ../filler.yaml . && $(printf %q "$ROOTSMITH") build filler.yaml --only image --cache store"
done
