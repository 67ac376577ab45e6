schema: 1
description: LLVM's runtime libraries, built by the toolchain's Clang
licence: Apache-2.0 WITH LLVM-exception
versions:
  19.1.7:
    repository: {type: deb, mirror: debian, suite: bookworm, keyring: common/keys/debian-12.gpg}
    package: llvm-toolchain-19
    exclude: [bolt, "clang*", flang, libc, libclc, lld, lldb, mlir, offload, openmp, polly, "*/test", "*/docs",
              "llvm/[e-t]*", llvm/unittests]
variables:
  COMPILER_RT_MACHINE: []
steps:
  builtins: &builtins
    name: builtins for @TRIPLE@
    script: llvm-runtime.sh
    files: [../common/source.sh]
    root:
      - build-root
      - build-tools
      - {use: source, at: src}
      - {use: clang.tools, at: toolchain}
      - {use: clang.defaults, at: toolchain}
      - {use: libc, at: toolchain/@TRIPLE@/sysroot}
    arguments: [builtins]
    environment: {PREFIX: /toolchain, TARGET: "@TRIPLE@", MAJOR: "@MAJOR@", COMPILER_RT_MACHINE: "@COMPILER_RT_MACHINE@"}
  libcxx:
    <<: *builtins
    name: libc++ for @TRIPLE@
    root+: [{use: .builtins, at: toolchain}]
    arguments: [libc++]
  install:
    name: llvm runtimes
    root: [.builtins, .libcxx]
  gpu-builtins:
    <<: *builtins
    name: gpu-builtins for @GPU@
    root: [build-root, build-tools, {use: source, at: src}, {use: clang.tools, at: toolchain}]
    arguments: [gpu-builtins]
    environment: {PREFIX: /toolchain, TARGET: "@GPU@", MAJOR: "@MAJOR@"}
