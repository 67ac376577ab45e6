#!/bin/bash
# Makes a tarball, a configured system and an image of the same Debian packages, beside mmdebstrap and umoci.
# Each run starts with no lock, no index and an empty store, but for those that add a package to the image.
# shellcheck source=scripts/benchmarks/common.bash
source scripts/benchmarks/common.bash

write_debian_spec 'apt, gcc, mawk, make'
"$ROOTSMITH" vendor debian.yaml inputs >&2
mkdir debs
jq -r '.sections.rootfs.packages[] | "inputs/debian/" + .path' debian.lock | xargs cp -t debs
serve_debs debs
packages=$(sed -n 's/^Package: //p' debs/Packages | grep -vx make | paste -sd,)
echo "$(grep -c '^Package: ' debs/Packages) packages with make, $(du -sm --apparent-size debs | cut -f1) MiB"

theirs() {
  echo "mmdebstrap --variant=$1 --include=$packages '' $2 'deb [trusted=yes] $mirror ./'"
}
their_image() {
  echo "$(theirs essential rootfs.tar)
    umoci init --layout image; umoci new --image image:a; umoci raw add-layer --image image:a rootfs.tar"
}
ours() { echo "cp ../$1.yaml . && $(printf %q "$ROOTSMITH") build $1.yaml --only $2 --cache store"; }
size() { du -m --apparent-size "$@" | awk '{printf "%8d MiB\n", $1}'; }

write_mirror_spec unpacked "$packages" '  configure: false'
baseline 'mmdebstrap --variant=extract' "$(theirs extract rootfs.tar.zst)"
size kept/rootfs.tar.zst
row 'rootsmith, unpacked' "$(ours unpacked rootfs)"
size kept/out/*-rootfs.tar.zst

write_mirror_spec configured "$packages" 'image: {}'
baseline mmdebstrap "$(theirs essential rootfs.tar.zst)"
row 'rootsmith, configured' "$(ours configured rootfs)"

baseline 'mmdebstrap and umoci' "$(their_image)"
size -s kept/image
row 'rootsmith, an image' "$(ours configured image)"
size kept/out/*-image.tar

cp configured.yaml earlier.yaml
packages+=,make
write_mirror_spec configured "$packages" 'image: {}'
baseline 'mmdebstrap and umoci, with one more package' "$(their_image)"
PREPARE="cp ../earlier.yaml configured.yaml && $(printf %q "$ROOTSMITH") build configured.yaml --only image --cache store" \
  row 'rootsmith, that image again with one more package' "$(ours configured image)"
