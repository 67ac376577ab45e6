schema: 1
description: The deflate and gzip formats
extends: library
licence: Zlib
cpe: zlib:zlib
versions:
  1.3.1:
    package: zlib
    suite: trixie
library:
  build: script
  links: [z]
  script: build.sh
  proof: proof.c
  tests: tests.sh
