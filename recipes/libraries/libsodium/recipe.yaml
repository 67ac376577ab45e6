schema: 1
description: NaCl's ciphers and signatures
extends: library
licence: ISC
cpe: libsodium_project:libsodium
versions:
  1.0.18:
    package: libsodium
    suite: trixie
library:
  build: script
  links: [sodium]
  script: build.sh
  proof: proof.c
  tests: tests.sh
steps:
  install: {root+: [build-autotools]}
