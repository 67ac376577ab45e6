schema: 1
description: JSON in C++, as headers
extends: library
licence: MIT
versions:
  3.11.3:
    package: nlohmann-json3
    suite: trixie
    exclude: [docs, tests]
library:
  build: cmake
  flags: [-DJSON_BuildTests=OFF]
  proof: proof.cc
variables:
  LICENCE_FILES: [LICENSE.MIT]
