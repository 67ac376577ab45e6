schema: 1
description: Fast deflate and gzip, for whole buffers
extends: library
licence: MIT
versions:
  1.14:
    package: libdeflate
    suite: bookworm
library:
  build: script
  links: [deflate]
  script: build.sh
  proof: proof.c
  tests: tests.sh
steps:
  tests: {root+: [{use: test-zlib, at: zlib}]}
