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
  # sodium_init picks among them, through tables that the audit does not follow.
  allow_files: ["*aesni*.o", "*avx*.o", "*rdrand*.o", "*sandy2x*.o", "*sse41*.o", "*ssse3*.o"]
  # A program must ask crypto_aead_aes256gcm_is_available before it calls these.
  allow_functions: ["crypto_aead_aes256gcm_*"]
  links: [sodium]
  script: build.sh
  proof: proof.c
  tests: tests.sh
steps:
  install: {root+: [build-autotools]}
