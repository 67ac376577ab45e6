schema: 1
description: The Zstandard format
extends: library
licence: BSD-3-Clause OR GPL-2.0-only
cpe: facebook:zstandard
versions:
  1.5.7:
    source: {mirror: debian, path: pool/main/libz/libzstd/libzstd_1.5.7+dfsg.orig.tar.xz,
             sha256: 0c092ef267edce57ba7f3f2645c861f72eaf5e76273c6c3632869423464b90a5}
library:
  build: cmake
  subdirectory: build/cmake
  flags: [-DZSTD_BUILD_SHARED=@SHARED@, -DZSTD_BUILD_STATIC=@STATIC@, -DZSTD_MULTITHREAD_SUPPORT=ON,
          -DZSTD_BUILD_PROGRAMS=OFF, -DZSTD_BUILD_TESTS=OFF, -DZSTD_LEGACY_SUPPORT=OFF]
  links: [zstd]
  proof: proof.c
