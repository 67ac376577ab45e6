schema: 1
description: Reads and writes tar, cpio, zip and other archives
extends: library
licence: BSD-2-Clause
cpe: libarchive:libarchive
versions:
  3.7.4:
    package: libarchive
    suite: trixie
    exclude: ["*/test/*.uu"]
library:
  # Its CMake files install in lib, whatever they are told.
  build: autotools
  needs: [bzip2, xz, zlib, zstd]
  flags: ["--disable-@DISABLED@", "--without-@WITHOUT@"]
  links: [archive]
  proof: proof.c
variables:
  DISABLED: [acl, bsdcat, bsdcpio, bsdtar, bsdunzip, dependency-tracking]
  WITHOUT: [expat, libb2, lz4, openssl, xml2]
