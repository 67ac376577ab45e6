schema: 1
description: JSON in C++, as headers
extends: library
licence: MIT
versions:
  3.11.3:
    source: {mirror: debian, path: pool/main/n/nlohmann-json3/nlohmann-json3_3.11.3.orig.tar.gz,
             sha256: 0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406}
    exclude: [docs, tests]
library:
  build: cmake
  flags: [-DJSON_BuildTests=OFF]
  proof: proof.cc
variables:
  LICENCE_FILES: [LICENSE.MIT]
