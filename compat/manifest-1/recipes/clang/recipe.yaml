schema: 1
packages:
  repositories: [{type: conda, mirror: conda-forge}]
  packages: [clang-@MAJOR@=@VERSION@, lld=@VERSION@, llvm-tools=@VERSION@]
  include: [bin, "lib/*.so*", lib/clang]
  prefix: /toolchain
variables:
  CPU_OPTION: arch
  CLANG_CPU: -m@CPU_OPTION@=@RAISED_CPU@
  CC: clang
  CXX: clang++
  BINUTILS: llvm-
  CHECKS: [c, tls, lto]
  REPORTED_CHECKS: [c, c++, lto, thin-lto, static, tls, ifunc, openmp, sanitizers]
choices:
  LANGUAGES:
    c++: {CXX_PROGRAM: "@TRIPLE@-clang++", CHECKS: [c++, thin-lto]}
    fortran: {FC: "@TRIPLE@-gfortran"}
steps:
  tools:
    name: llvm tools
    script: ../llvm-tools.sh
    root: [build-root, {use: packages, at: conda}]
    arguments: ["@TOOLS@"]
    environment: &environment {PREFIX: /toolchain, TARGET: "@TRIPLE@", MAJOR: "@MAJOR@"}
  defaults:
    name: clang defaults
    script: ../clang-defaults.sh
    root: [build-root, {use: toolchain, at: toolchain}]
    arguments: ["@CLANG_CPU@"]
    environment: *environment
  install:
    name: clang as installed
    root: [.tools, toolchain, {use: .tools, from: lib, at: lib}, .defaults]
