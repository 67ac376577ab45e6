schema: 1
description: What Zydis is built on
extends: library
licence: MIT
versions:
  1.5.2:
    source: {mirror: debian, path: pool/main/z/zycore-c/zycore-c_1.5.2.orig.tar.gz,
             sha256: 828f2e2e502c4a339c53162b865afd13de80fdfa068a9ba18032e743243027ea}
library:
  build: cmake
  flags: [-DZYCORE_BUILD_SHARED_LIB=@SHARED@]
  links: [Zycore]
  proof: proof.c
