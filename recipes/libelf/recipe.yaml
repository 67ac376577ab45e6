schema: 1
description: Reads and writes ELF files; from elfutils
extends: library
licence: LGPL-3.0-or-later OR GPL-2.0-or-later
cpe: elfutils_project:elfutils
versions:
  0.192:
    source: {mirror: debian, path: pool/main/e/elfutils/elfutils_0.192.orig.tar.bz2,
             sha256: 616099beae24aba11f9b63d86ca6cc8d566d968b802391334c91df54eab416b4}
    exclude: ["tests/*.bz2"]
library:
  build: script
  needs: [zlib]
  links: [elf]
  script: build.sh
  proof: proof.c
