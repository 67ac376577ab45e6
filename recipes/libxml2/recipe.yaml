schema: 1
description: XML documents, with XPath and schemas
extends: library
licence: MIT
cpe: xmlsoft:libxml2
versions:
  2.9.14:
    source: {mirror: debian, path: pool/main/libx/libxml2/libxml2_2.9.14+dfsg.orig.tar.xz,
             sha256: 4fe913dec8b1ab89d13b489b419a8203176ea39e931eaa0d25b17eafb9c279e9}
    exclude: [result, test]
library:
  build: cmake
  needs: [zlib]
  flags: [-DLIBXML2_WITH_PYTHON=OFF, -DLIBXML2_WITH_LZMA=OFF, -DLIBXML2_WITH_PROGRAMS=OFF, -DLIBXML2_WITH_TESTS=OFF]
  links: [xml2]
  proof: proof.c
variables:
  LICENCE_FILES: [Copyright]
  PROOF_FLAGS: -I=/usr/include/libxml2
