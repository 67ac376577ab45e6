schema: 1
description: The Zstandard format
extends: library
licence: BSD-3-Clause OR GPL-2.0-only
cpe: facebook:zstandard
versions:
  1.5.4:
    source: {mirror: debian, path: pool/main/libz/libzstd/libzstd_1.5.4+dfsg2.orig.tar.xz,
             sha256: 8cf4bbb65e77ec348d052c8d6230eba66d435bddf64c8b5be2fcb16880c19953}
  1.5.7:
    source: {mirror: debian, path: pool/main/libz/libzstd/libzstd_1.5.7+dfsg.orig.tar.xz,
             sha256: 0c092ef267edce57ba7f3f2645c861f72eaf5e76273c6c3632869423464b90a5}
library:
  build: cmake
  subdirectory: build/cmake
  flags: [-DZSTD_BUILD_SHARED=@SHARED@, -DZSTD_BUILD_STATIC=@STATIC@, -DZSTD_MULTITHREAD_SUPPORT=ON,
          -DZSTD_BUILD_PROGRAMS=OFF, -DZSTD_BUILD_TESTS=OFF, -DZSTD_LEGACY_SUPPORT=OFF]
  # Its test for BMI2 passes between the archive's members, in a field, which the audit does not follow.
  allow_functions: ["*_bmi2", "*_bmi2.*", "HUF_decompress4X?_usingDTable_internal_fast*"]
  links: [zstd]
  proof: proof.c
