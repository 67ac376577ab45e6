schema: 1
description: NaCl's ciphers and signatures
extends: library
licence: ISC
versions:
  1.0.18:
    source: {mirror: debian, path: pool/main/libs/libsodium/libsodium_1.0.18.orig.tar.gz,
             sha256: d59323c6b712a1519a5daf710b68f5e7fde57040845ffec53850911f10a5d4f4}
library:
  build: script
  links: [sodium]
  script: build.sh
  proof: proof.c
steps:
  install: {root+: [build-autotools]}
