schema: 1
description: Reads and writes ELF files; from elfutils
extends: library
licence: LGPL-3.0-or-later OR GPL-2.0-or-later
cpe: elfutils_project:elfutils
versions:
  0.192:
    package: elfutils
    suite: trixie
library:
  build: script
  needs: [zlib]
  recommends: {zstd: [--with-zstd]}
  links: [elf]
  script: build.sh
  proof: proof.c
  tests: tests.sh
steps:
  tests: {root+: [build-test-frameworks]}
