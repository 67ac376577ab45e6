schema: 1
description: Formats text in C++
extends: library
licence: MIT
cpe: fmt:fmt
versions:
  10.1.1:
    package: fmtlib
    suite: trixie
library:
  build: cmake
  flags: [-DFMT_DOC=OFF, -DFMT_TEST=OFF]
  marked_headers: [fmt/core.h, fmt/base.h]
  links: [fmt]
  proof: proof.cc
  tests: tests.sh
steps:
  tests: {root+: [build-test-frameworks]}
