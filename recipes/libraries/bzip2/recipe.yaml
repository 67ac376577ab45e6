schema: 1
description: The bzip2 format
extends: library
licence: bzip2-1.0.6
cpe: bzip:bzip2
versions:
  1.0.8:
    package: bzip2
    suite: trixie
library:
  build: script
  links: [bz2]
  script: build.sh
  proof: proof.c
  tests: tests.sh
