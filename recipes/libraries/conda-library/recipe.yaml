schema: 1
description: "conda-forge's packages as a library, for 'build: conda'"
extends: library
needs:
  - that: {CONDA: "*", LIBC: glibc}
    else: conda-forge has no libraries for @TRIPLE@
    remedy: Take the library from the catalogue, or build it from its source.
packages:
  repositories: [{type: conda, mirror: conda-forge}]
  packages: ["@PACKAGES@"]
  for_target: true
  include: [include, lib]
  # The toolchain has runtimes of its own. CMake's files would look in lib, which may not be the sysroot's folder.
  exclude: [lib/cmake, "lib/lib@RUNTIMES@.so*"]
  prefix: /usr
variables:
  RUNTIMES: [atomic, gcc_s, gomp, itm, quadmath]
steps:
  for-host: null
  licences: null
  install:
    root: [build-root, {use: packages, at: src}, {use: toolchain, at: toolchain}]
