schema: 1
description: glibc for a machine that only Debian 13 has a cross compiler for
extends: glibc
section: glibc
steps:
  own-headers:
    root: &root [cross-compiler-13, {use: source, at: src}, {use: kernel-headers, at: kernel}]
  libraries:
    root: *root
    root+: [{use: runner, at: runner}]
