schema: 1
description: A sysroot with musl, static and dynamic, built by Clang
licence: MIT
cpe: musl-libc:musl
linked: ["*"]
provides: libc
versions:
  1.2.5:
    package: musl
    suite: trixie
    needs: {clang: 19.1.7, llvm: 19.1.7}
patches:
  - {file: ../../../patches/musl/s390x-jump.patch, before: 1.2.6}
steps:
  own-headers: &own-headers
    name: musl headers
    script: musl.sh
    files: [common/source.sh, ../../compilers/llvm/compile-together.pl]
    root: [build-root, {use: source, at: src}, {use: clang.tools, at: toolchain}, {use: clang.alone, at: toolchain}]
    arguments: [install-headers]
    environment: {PREFIX: /toolchain, TARGET: "@TRIPLE@"}
  headers:
    name: headers of musl and the kernel
    root: [kernel-headers, .own-headers]
  libraries:
    <<: *own-headers
    name: musl
    root+: [{use: llvm.builtins, at: toolchain, ships: true}]
    arguments: [install-libs]
  install:
    name: musl with headers
    root: [.headers, .libraries]
  licences:
    name: licence of musl
    builtin: select
    root: [source]
    parameters: {include: [COPYRIGHT]}
