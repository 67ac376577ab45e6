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
  links: [zstd]
  proof: proof.c
  tests: tests.sh
