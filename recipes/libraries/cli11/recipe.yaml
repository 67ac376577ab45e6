schema: 1
description: Parses command lines in C++, as headers
extends: library
licence: BSD-3-Clause
versions:
  2.4.1:
    package: cli11
    suite: trixie
library:
  build: cmake
  flags: [-DCLI11_BUILD_DOCS=OFF, -DCLI11_BUILD_EXAMPLES=OFF, -DCLI11_BUILD_TESTS=OFF]
  marked_headers: ["CLI/*.hpp"]
  proof: proof.cc
  tests: tests.sh
steps:
  tests: {root+: [build-test-frameworks]}
