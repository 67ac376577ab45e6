schema: 1
description: The PNG format
extends: library
licence: libpng-2.0
cpe: libpng:libpng
versions:
  1.6.48:
    package: libpng1.6
    suite: trixie
library:
  build: cmake
  needs: [zlib]
  flags: [-DPNG_SHARED=@SHARED@, -DPNG_STATIC=@STATIC@, -DPNG_TESTS=OFF, -DPNG_TOOLS=OFF]
  links: [png, png16]
  proof: proof.c
  tests: tests.sh
