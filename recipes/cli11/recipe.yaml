schema: 1
description: Parses command lines in C++, as headers
extends: library
licence: BSD-3-Clause
versions:
  2.4.1:
    source: {mirror: debian, path: pool/main/c/cli11/cli11_2.4.1+ds.orig.tar.xz,
             sha256: 0b8fbf2398875f15f30a675c7f412123a2aaa38df2863e991de72004fd5f1292}
library:
  build: cmake
  flags: [-DCLI11_BUILD_DOCS=OFF, -DCLI11_BUILD_EXAMPLES=OFF, -DCLI11_BUILD_TESTS=OFF]
  proof: proof.cc
