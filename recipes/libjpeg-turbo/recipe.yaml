schema: 1
description: The JPEG format
extends: library
licence: IJG AND BSD-3-Clause AND Zlib
cpe: libjpeg-turbo:libjpeg-turbo
versions:
  2.1.5:
    package: libjpeg-turbo
    suite: trixie
library:
  build: cmake
  flags: [-DENABLE_SHARED=@SHARED@, -DENABLE_STATIC=@STATIC@, -DWITH_SIMD=@SIMD@]
  # On x86, they are picked by a variable that another member of the archive sets.
  allow_files: ["j*.asm.o"]
  links: [turbojpeg, jpeg]
  proof: proof.c
variables:
  LICENCE_FILES: [LICENSE.md, README.ijg]
  SIMD: []
choices:
  # Objects for NEON would mark every program that links them as needing it.
  QEMU:
    arm: {SIMD: "OFF"}
steps:
  install: {root+: [build-nasm]}
