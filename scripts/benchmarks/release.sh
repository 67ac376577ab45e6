#!/bin/bash
# Finishes and packages a release of 1 GB in 20,000 files, 200 of them programs, beside each format's own tool.
# shellcheck source=scripts/benchmarks/common.bash
source scripts/benchmarks/common.bash

# Random hex digits compress about as well as a program does.
mkdir -p source/dist/share/big
openssl enc -aes-128-ctr -K 0 -iv 0 </dev/zero 2>/dev/null | head -c 495000000 | basenc --base16 -w0 |
  split -b 50000 -a 4 - source/dist/share/big/ || true
cat >source/build.sh <<'END'
mkdir dist/bin
echo 'int main(void) { return NUMBER; }' >main.c
seq 200 | xargs -P 2 -I{} $CC -g -DNUMBER={} main.c -o dist/bin/p{}
END
write_spec() {
  echo "{schema: 1, name: big, extends: rhel7/x86_64, release: {source: source, command: sh build.sh, root: dist, version: '1',
    compression: gzip, $1}}" >big.yaml
}
# This warm-up leaves the toolchain and the build's result in the store. Its test fails on purpose, so that no release
# is finished yet.
write_spec 'packages: [deb], test: "false"'
"$ROOTSMITH" build big.yaml --only release --cache store >log 2>&1 || grep -q 'release test: failed' log || { cat log && exit 1; }
cp -al source/dist tree
mkdir deb && cp -al tree deb/usr && mkdir deb/DEBIAN
printf 'Package: big\nVersion: 1\nArchitecture: all\nMaintainer: none\nDescription: big\n' >deb/DEBIAN/control
printf 'Name: big\nVersion: 1\nRelease: 1\nSummary: big\nLicense: none\nAutoReqProv: no\n%%description\nbig\n%%files\n/usr\n' >big.spec
mkdir rpm && cp -al tree rpm/usr

export RUNS=1
ours() {
  write_spec "split_debug: true, bundle: true, packages: [$1]"
  rm -rf copy && cp -al store copy
  row "rootsmith, $1" "$(printf %q "$ROOTSMITH") build ../big.yaml --only release --cache ../copy"
}
baseline 'tar and gzip' 'tar -czf big.tar.gz ../tree'
ours tar
baseline 'dpkg-deb' 'dpkg-deb --root-owner-group -Zgzip -z6 --build ../deb big.deb'
ours deb
# shellcheck disable=SC2016
baseline 'rpmbuild' 'rpmbuild -bb --noclean --buildroot $PWD/../rpm -D "_topdir $PWD" -D "_binary_payload w6.gzdio" ../big.spec'
ours rpm
