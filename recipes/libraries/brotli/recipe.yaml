schema: 1
description: The Brotli format
extends: library
licence: MIT
cpe: google:brotli
versions:
  1.1.0:
    package: brotli
    suite: trixie
without_patches:
  0001-build-static-libraries-by-default.patch: It builds each library twice, for Debian's two packages
library:
  build: cmake
  links: [brotlienc, brotlidec, brotlicommon]
  proof: proof.c
  tests: tests.sh
