schema: 1
description: Reads and writes YAML in C++
extends: library
licence: MIT
cpe: yaml-cpp_project:yaml-cpp
versions:
  0.8.0:
    package: yaml-cpp
    suite: trixie
library:
  build: cmake
  # One file forgets to include stdint.h, which GCC 15's other headers no longer bring in.
  env: {CXXFLAGS: -include stdint.h}
  flags: [-DYAML_CPP_BUILD_TESTS=OFF, -DYAML_CPP_BUILD_TOOLS=OFF]
  links: [yaml-cpp]
  proof: proof.cc
  tests: tests.sh
steps:
  tests: {root+: [build-test-frameworks]}
