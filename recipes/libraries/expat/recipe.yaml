schema: 1
description: A stream parser for XML
extends: library
licence: MIT
cpe: libexpat_project:libexpat
versions:
  2.5.0:
    package: expat
    suite: bookworm
    exclude: [testdata]
  2.9.0:
    package: expat
    suite: trixie
    exclude: [testdata]
library:
  build: cmake
  subdirectory: expat
  flags: [-DEXPAT_BUILD_TOOLS=OFF, -DEXPAT_BUILD_EXAMPLES=OFF, -DEXPAT_BUILD_TESTS=OFF, -DEXPAT_BUILD_DOCS=OFF]
  links: [expat]
  proof: proof.c
  tests: tests.sh
variables:
  LICENCE_FILES: [expat/COPYING]
