schema: 1
description: The LZ4 format
extends: library
licence: BSD-2-Clause
cpe: lz4_project:lz4
versions:
  1.10.0:
    package: lz4
    suite: trixie
without_patches:
  use-system-xxhash.patch: It makes the library need Debian's libxxhash
library:
  build: cmake
  subdirectory: build/cmake
  flags: [-DLZ4_BUILD_CLI=OFF]
  links: [lz4]
  proof: proof.c
  tests: tests.sh
variables:
  LICENCE_FILES: [lib/LICENSE]
