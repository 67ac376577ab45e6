schema: 1
description: XML documents, with XPath and schemas
extends: library
licence: MIT
cpe: xmlsoft:libxml2
versions:
  2.9.14:
    package: libxml2
    suite: trixie
library:
  build: cmake
  needs: [zlib]
  flags: [-DLIBXML2_WITH_PYTHON=OFF, -DLIBXML2_WITH_LZMA=OFF, -DLIBXML2_WITH_PROGRAMS=OFF, -DLIBXML2_WITH_TESTS=OFF]
  recommends: {xz: [-DLIBXML2_WITH_LZMA=ON]}
  links: [xml2]
  proof: proof.c
  tests: tests.sh
variables:
  LICENCE_FILES: [Copyright]
  PROOF_FLAGS: -I=/usr/include/libxml2
