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
  recommends: {bzip2: [-DENABLE_BZIP2_COMPRESSION=ON]}
  lacks:
    the RPM database, and its keys: They need the system's own librpm
  links: [solvext, solv]
  proof: proof.c
  tests: tests.sh
variables:
  WITH: [ARCHREPO, COMPLEX_DEPS, COMPS, CUDFREPO, DEBIAN, HELIXREPO, LZMA_COMPRESSION, MDKREPO, RPMMD, RPMPKG, SUSEREPO,
         ZSTD_COMPRESSION]
