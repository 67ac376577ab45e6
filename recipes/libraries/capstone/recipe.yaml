schema: 1
description: A disassembler for many architectures
extends: library
licence: BSD-3-Clause
cpe: capstone-engine:capstone
versions:
  4.0.2:
    package: capstone
    suite: bookworm
    exclude: [bindings]
library:
  build: script
  flags: [-DCAPSTONE_BUILD_SHARED=@SHARED@, -DCAPSTONE_BUILD_STATIC=@STATIC@, -DCAPSTONE_BUILD_TESTS=OFF,
          -DCAPSTONE_BUILD_CSTOOL=OFF]
  links: [capstone]
  script: build.sh
  proof: proof.c
  tests: tests.sh
