schema: 1
description: The PNG format
extends: library
licence: libpng-2.0
cpe: libpng:libpng
versions:
  1.6.48:
    source: {mirror: debian, path: pool/main/libp/libpng1.6/libpng1.6_1.6.48.orig.tar.gz,
             sha256: b17e99026055727e8cba99160c3a9a7f9af788e9f786daeadded5a42243f1dd0}
library:
  build: cmake
  needs: [zlib]
  flags: [-DPNG_SHARED=@SHARED@, -DPNG_STATIC=@STATIC@, -DPNG_TESTS=OFF, -DPNG_TOOLS=OFF]
  links: [png, png16]
  proof: proof.c
