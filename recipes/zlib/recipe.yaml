schema: 1
description: The deflate and gzip formats
extends: library
licence: Zlib
cpe: zlib:zlib
versions:
  1.3.1:
    source: {mirror: debian, path: pool/main/z/zlib/zlib_1.3.dfsg+really1.3.1.orig.tar.gz,
             sha256: 60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb}
library:
  build: script
  links: [z]
  script: build.sh
  proof: proof.c
