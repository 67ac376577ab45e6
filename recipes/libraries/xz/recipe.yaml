schema: 1
description: liblzma, for the xz format
extends: library
licence: 0BSD
cpe: tukaani:xz
versions:
  5.8.1:
    package: xz-utils
    suite: trixie
library:
  build: cmake
  flags: [-DXZ_NLS=OFF, -DXZ_DOC=OFF, -DBUILD_TESTING=OFF, -DXZ_SANDBOX=no, -DXZ_TOOL_XZ=OFF, -DXZ_TOOL_XZDEC=OFF,
          -DXZ_TOOL_LZMADEC=OFF, -DXZ_TOOL_LZMAINFO=OFF]
  links: [lzma]
  proof: proof.c
  tests: tests.sh
variables:
  LICENCE_FILES: [COPYING, COPYING.0BSD]
