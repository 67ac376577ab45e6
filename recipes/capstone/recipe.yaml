schema: 1
description: A disassembler for many architectures
extends: library
licence: BSD-3-Clause
cpe: capstone-engine:capstone
versions:
  4.0.2:
    source: {mirror: debian, path: pool/main/c/capstone/capstone_4.0.2.orig.tar.gz,
             sha256: 7c81d798022f81e7507f1a60d6817f63aa76e489aa4e7055255f21a22f5e526a}
    exclude: [bindings, suite]
library:
  build: script
  flags: [-DCAPSTONE_BUILD_SHARED=@SHARED@, -DCAPSTONE_BUILD_STATIC=@STATIC@, -DCAPSTONE_BUILD_TESTS=OFF,
          -DCAPSTONE_BUILD_CSTOOL=OFF]
  links: [capstone]
  script: build.sh
  proof: proof.c
