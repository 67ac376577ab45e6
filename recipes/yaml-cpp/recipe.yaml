schema: 1
description: Reads and writes YAML in C++
extends: library
licence: MIT
cpe: yaml-cpp_project:yaml-cpp
versions:
  0.8.0:
    source: {mirror: debian, path: pool/main/y/yaml-cpp/yaml-cpp_0.8.0+dfsg.orig.tar.xz,
             sha256: 32c85a5f36633a9005b20261b35fccb0d8ec69e9ef16c67de7d5d007944e3709}
library:
  build: cmake
  # One file misses this header, which GCC 15's others no longer bring in.
  env: {CXXFLAGS: -include stdint.h}
  flags: [-DYAML_CPP_BUILD_TESTS=OFF, -DYAML_CPP_BUILD_TOOLS=OFF]
  links: [yaml-cpp]
  proof: proof.cc
