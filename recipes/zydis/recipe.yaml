schema: 1
description: A decoder for x86 instructions
extends: library
licence: MIT
cpe: zyantific:zydis
versions:
  4.1.1:
    source: {mirror: debian, path: pool/main/z/zydis/zydis_4.1.1.orig.tar.gz,
             sha256: dcc31180a31e7f568d79d55f8181bd961981559a5666bf6fac43a69ad8b406bf}
library:
  build: cmake
  needs: [zycore]
  flags: [-DZYDIS_BUILD_SHARED_LIB=@SHARED@, "-DZYDIS_BUILD_@WITHOUT@=OFF"]
  links: [Zydis]
  proof: proof.c
variables:
  WITHOUT: [DOXYGEN, EXAMPLES, TESTS, TOOLS]
