schema: 1
name: jq
matrix: [rhel7/x86_64, rhel7/aarch64, debian11/armv7]
rootfs: {packages+: [tzdata]}
release:
  source: .
  version: git
  command: autoreconf -i && ./configure --prefix=/usr --disable-shared CFLAGS="-g -O2 -std=gnu17" && make VERSION=$ROOTSMITH_VERSION && make VERSION=$ROOTSMITH_VERSION SUBDIRS= check install-binPROGRAMS install-man DESTDIR=$PWD/dist && rm -r dist/usr/lib
  root: dist
  test: test "$(usr/bin/jq --version)" = "jq-$ROOTSMITH_VERSION" && usr/bin/jq -en '"abc" | test("b+")'
  packages: [tar, deb, rpm]
  split_debug: true
  summary: Command-line JSON processor
  licence: MIT
  maintainer: Acme Releases <releases@example.org>
