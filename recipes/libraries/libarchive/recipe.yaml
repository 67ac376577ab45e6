schema: 1
description: Reads and writes tar, cpio, zip and other archives
extends: library
licence: BSD-2-Clause
cpe: libarchive:libarchive
versions:
  3.7.4:
    package: libarchive
    suite: trixie
library:
  # Its CMake files install in lib, whatever they are told.
  build: autotools
  needs: [bzip2, xz, zlib, zstd]
  flags: ["--disable-@DISABLED@", "--without-@WITHOUT@"]
  recommends: {lz4: [--with-lz4]}
  lacks:
    access control lists: They need libacl, whose LGPL would bind each program that links it statically
    AES in zip, xar and digests: "They need OpenSSL: add 'needs: [expat, openssl]' and 'flags: [--with-expat, --with-openssl]'"
  links: [archive]
  proof: proof.c
  tests: tests.sh
variables:
  DISABLED: [acl, bsdcat, bsdcpio, bsdtar, bsdunzip, dependency-tracking]
  WITHOUT: [expat, libb2, lz4, openssl, xml2]
