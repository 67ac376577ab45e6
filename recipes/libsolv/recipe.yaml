schema: 1
description: Solves the dependencies of deb and RPM packages
extends: library
licence: BSD-3-Clause
cpe: opensuse:libsolv
versions:
  0.7.32:
    package: libsolv
    suite: trixie
library:
  build: cmake
  needs: [expat, xz, zlib, zstd]
  flags: [-DDISABLE_SHARED=@STATIC@, -DMULTI_SEMANTICS=ON, "-DENABLE_@WITH@=ON"]
  links: [solvext, solv]
  proof: proof.c
variables:
  WITH: [COMPLEX_DEPS, DEBIAN, LZMA_COMPRESSION, RPMMD, RPMPKG, ZSTD_COMPRESSION]
