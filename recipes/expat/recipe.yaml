schema: 1
description: A stream parser for XML
extends: library
licence: MIT
cpe: libexpat_project:libexpat
versions:
  2.5.0:
    source: {mirror: debian, path: pool/main/e/expat/expat_2.5.0.orig.tar.gz,
             sha256: ab00ee05c7067fd10a35c5d2a4922ebba746ddd50ff83b79c828da17bbdf1757}
    exclude: [testdata]
library:
  build: cmake
  subdirectory: expat
  flags: [-DEXPAT_BUILD_TOOLS=OFF, -DEXPAT_BUILD_EXAMPLES=OFF, -DEXPAT_BUILD_TESTS=OFF, -DEXPAT_BUILD_DOCS=OFF]
  links: [expat]
  proof: proof.c
variables:
  LICENCE_FILES: [expat/COPYING]
