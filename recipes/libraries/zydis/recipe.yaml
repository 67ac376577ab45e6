schema: 1
description: A decoder for x86 instructions
extends: library
licence: MIT
cpe: zyantific:zydis
versions:
  4.1.1:
    package: zydis
    suite: trixie
library:
  build: cmake
  needs: [zycore]
  flags: [-DZYDIS_BUILD_SHARED_LIB=@SHARED@, "-DZYDIS_BUILD_@WITHOUT@=OFF"]
  links: [Zydis]
  proof: proof.c
  tests: tests.sh
variables:
  WITHOUT: [DOXYGEN, EXAMPLES, TESTS, TOOLS]
