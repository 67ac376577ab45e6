schema: 1
description: The Zstandard format
extends: library
licence: BSD-3-Clause OR GPL-2.0-only
cpe: facebook:zstandard
versions:
  1.5.4:
    package: libzstd
    suite: bookworm
  1.5.7:
    package: libzstd
    suite: trixie
library:
  build: cmake
  subdirectory: build/cmake
  flags: [-DZSTD_BUILD_SHARED=@SHARED@, -DZSTD_BUILD_STATIC=@STATIC@, -DZSTD_MULTITHREAD_SUPPORT=ON,
          -DZSTD_BUILD_PROGRAMS=OFF, -DZSTD_BUILD_TESTS=OFF, -DZSTD_LEGACY_SUPPORT=ON]
  # Its test for BMI2 passes between the archive's members, in a field, which the audit does not follow.
  allow_functions: ["*_bmi2", "*_bmi2.*", "HUF_decompress4X?_usingDTable_internal_fast*"]
  links: [zstd]
  proof: proof.c
  tests: tests.sh
