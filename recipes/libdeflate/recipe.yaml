schema: 1
description: Fast deflate and gzip, for whole buffers
extends: library
licence: MIT
versions:
  1.14:
    source: {mirror: debian, path: pool/main/libd/libdeflate/libdeflate_1.14.orig.tar.gz,
             sha256: 89e7df898c37c3427b0f39aadcf733731321a278771d20fc553f92da8d4808ac}
library:
  build: script
  links: [deflate]
  script: build.sh
  proof: proof.c
