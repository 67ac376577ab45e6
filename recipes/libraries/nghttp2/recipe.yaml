schema: 1
description: HTTP/2
extends: library
licence: MIT
cpe: nghttp2:nghttp2
versions:
  1.64.0:
    package: nghttp2
    suite: trixie
library:
  build: cmake
  flags: [-DBUILD_STATIC_LIBS=@STATIC@, -DENABLE_LIB_ONLY=ON, -DENABLE_DOC=OFF, -DBUILD_TESTING=OFF]
  links: [nghttp2]
  proof: proof.c
  tests: tests.sh
variables:
  LICENCE_FILES: [COPYING]
