schema: 1
description: Reads and writes tar, cpio, zip and other archives
extends: library
licence: BSD-2-Clause
cpe: libarchive:libarchive
versions:
  3.7.4:
    source: {mirror: debian, path: pool/main/liba/libarchive/libarchive_3.7.4.orig.tar.xz,
             sha256: f887755c434a736a609cbd28d87ddbfbe9d6a3bb5b703c22c02f6af80a802735}
    exclude: ["*/test/*.uu"]
library:
  build: cmake
  needs: [bzip2, xz, zlib, zstd]
  flags: ["-DENABLE_@WITHOUT@=OFF"]
  links: [archive]
  proof: proof.c
variables:
  WITHOUT: [ACL, CAT, CPIO, EXPAT, LIBB2, LIBXML2, LZ4, OPENSSL, PCRE2POSIX, PCREPOSIX, TAR, TEST, UNZIP]
