schema: 1
description: JSON in C++, as headers
extends: library
licence: MIT
versions:
  3.11.3:
    package: nlohmann-json3
    suite: trixie
    exclude: [docs]
library:
  build: cmake
  flags: [-DJSON_BuildTests=OFF]
  marked_headers: [nlohmann/json.hpp, "nlohmann/[!j]*.hpp"]
  proof: proof.cc
  tests: tests.sh
variables:
  LICENCE_FILES: [LICENSE.MIT]
