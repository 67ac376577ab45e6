schema: 1
description: Calls functions whose types are known only at run time
extends: library
licence: MIT
cpe: libffi_project:libffi
versions:
  3.4.8:
    source: {mirror: debian, path: pool/main/libf/libffi/libffi_3.4.8.orig.tar.gz,
             sha256: cbb7f0b3b095dc506387ec1e35b891bfb4891d05b90a495bc69a10f2293f80ff}
library:
  build: script
  links: [ffi]
  script: build.sh
  proof: proof.c
steps:
  install: {root+: [build-autotools]}
