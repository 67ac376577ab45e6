schema: 1
description: What Zydis is built on
extends: library
licence: MIT
versions:
  1.5.2:
    package: zycore-c
    suite: trixie
library:
  build: cmake
  flags: [-DZYCORE_BUILD_SHARED_LIB=@SHARED@]
  links: [Zycore]
  proof: proof.c
  tests: tests.sh
steps:
  tests: {root+: [build-test-frameworks]}
