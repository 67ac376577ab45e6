schema: 1
description: conda-forge's mold, a fast linker, for -fuse-ld=mold
provides: tool
beside: {UNKNOWN_LINKERS: []}
needs:
  - {that: {UNKNOWN_LINKERS: []}, else: a GCC before 12 cannot link with mold, remedy: "Take GCC 12 or later, or Clang."}
packages:
  repositories: [{type: conda, mirror: conda-forge}]
  packages: [mold=2.40.4]
  include: [bin/mold, "lib/*.so*"]
steps:
  install:
    name: mold
    script: mold.sh
    root: [build-root, {use: packages, at: conda}, {use: toolchain, at: toolchain}]
    environment: {TARGET: "@TRIPLE@"}
