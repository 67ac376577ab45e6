schema: 1
description: conda-forge's Clang, lld and LLVM's tools
packages:
  repositories: [{type: conda, mirror: conda-forge}]
  # The packages named clang and clangxx would add a sysroot and a GCC.
  packages: [clang-@MAJOR@=@VERSION@, lld=@VERSION@, llvm-tools=@VERSION@]
  include: [bin, "lib/*.so*", lib/clang]
  prefix: /toolchain

variables:
  TOOLS: []
  LANGUAGES: []
  WITH: []
  BESIDE: nothing
  CONTROL_FLOW_FLAGS: []
  PORT_LINK_FLAGS: []
  LINK_DEFAULTS: [--build-id=sha1, "@PORT_LINK_FLAGS@"]
  CPU_OPTION: arch
  # The flag is omitted for the oldest CPU, because -march would override the features of a user's -mcpu.
  CLANG_CPU: -m@CPU_OPTION@=@RAISED_CPU@
  C_DRIVER: clang
  CXX_DRIVER: clang++
  # GNU's ar and nm cannot read Clang's LTO objects.
  BINUTILS: llvm-
  CHECKS: [c, tls, lto]
  REPORTED_CHECKS: [c, c++, lto, thin-lto, static, tls, ifunc, openmp, profile, ubsan, sanitizers, tools]
choices:
  BESIDE:
    gcc: {CXX_LIBRARY: stdc++, CONAN_CXX_LIBRARY: libstdc++11}
    # Our Clang uses libc++ by default, but clangd before 16 needs the flag.
    nothing: {CXX_LIBRARY: c++, CONAN_CXX_LIBRARY: libc++, CXX_LIBRARY_FLAG: -stdlib=libc++}
  LIBC:
    musl: {CHECKS: static, LINK_DEFAULTS: [-z, stack-size=8388608]}
  HARDENED:
    "true": {LINK_DEFAULTS: [-z, relro, -z, now], CONTROL_FLOW: "@CONTROL_FLOW_FLAGS@"}
  WITH:
    profile: {CHECKS: profile}
    ubsan: {CHECKS: ubsan}
    asan: {CHECKS: sanitizers}
    openmp: {CHECKS: openmp}
  LANGUAGES:
    c++: {CXX: "@TRIPLE@-clang++", CHECKS: [c++, thin-lto]}
    fortran: {FC: "@TRIPLE@-gfortran"}

steps:
  # This step does not depend on the target, so all targets share its result.
  programs:
    name: llvm tools
    script: llvm-tools.sh
    root: [build-root, {use: packages, at: conda}]
    arguments: ["@TOOLS@"]
    environment: {MAJOR: "@MAJOR@"}
  # Under a name with a triple, Clang compiles for that target and reads TRIPLE.cfg.
  names:
    name: names of llvm tools
    write:
      - {path: bin/@TRIPLE@-clang, link: clang}
      - {path: bin/@TRIPLE@-clang++, link: clang}
      - {path: bin/@TRIPLE@-addr2line, link: llvm-addr2line}
      - {path: bin/@TRIPLE@-ar, link: llvm-ar}
      - {path: bin/@TRIPLE@-nm, link: llvm-nm}
      - {path: bin/@TRIPLE@-objcopy, link: llvm-objcopy}
      - {path: bin/@TRIPLE@-objdump, link: llvm-objdump}
      - {path: bin/@TRIPLE@-ranlib, link: llvm-ranlib}
      - {path: bin/@TRIPLE@-readelf, link: llvm-readelf}
      - {path: bin/@TRIPLE@-size, link: llvm-size}
      - {path: bin/@TRIPLE@-strings, link: llvm-strings}
      - {path: bin/@TRIPLE@-strip, link: llvm-strip}
  tools:
    name: llvm tools with their names
    root: [.programs, .names]
  # These tools are installed only with the profile runtime. Without it they have nothing to read.
  coverage-tools:
    name: llvm's coverage tools
    builtin: select
    root: [packages]
    parameters: {include: ["bin/llvm-cov*", "bin/llvm-profdata*"]}
  # Clang's defaults for building a libc and LLVM's runtimes, which use nothing of GCC.
  alone: &alone
    name: clang defaults with no gcc
    script: clang-defaults.sh
    root: [build-root]
    arguments: ["@CLANG_CPU@", "@CONTROL_FLOW@"]
    environment: &environment {PREFIX: /toolchain, TARGET: "@TRIPLE@", MAJOR: "@MAJOR@"}
  defaults:
    <<: *alone
    name: clang defaults
    files: [fortify.h, overflow.c]
    root+: [{use: toolchain, at: toolchain}]
    environment: {<<: *environment, HARDENED: "@HARDENED@"}
  start-files:
    name: start-up files for clang
    script: clang-start-files.sh
    files: [../linking/mark-entry.sh]
    root:
      - build-root
      - {use: .tools, at: toolchain}
      - {use: .alone, at: toolchain}
      - {use: libc, at: toolchain/@TRIPLE@/sysroot, ships: true}
    environment: {<<: *environment, ENTRY_MARK: "@ENTRY_MARK@"}
  linkers:
    name: scripts before clang's linkers
    write:
      - {path: libexec/@TRIPLE@-read-link, template: ../linking/read-link.sh}
      - {path: "@TRIPLE@/clang/ld.lld", template: ld.sh, executable: true}
      - {path: "@TRIPLE@/clang/old-constructors.ld", template: old-constructors.ld}
      - {path: libexec/before/go/@TRIPLE_WITHOUT_VENDOR@-clang++, link: ../../../bin/clang}
      # CMake looks for these when it optimizes at link time.
      - {path: bin/@TRIPLE@-llvm-ar, link: llvm-ar}
      - {path: bin/@TRIPLE@-llvm-ranlib, link: llvm-ranlib}
      - {path: "@TRIPLE@/clang/ld.bfd", link: ld.lld}
      - {path: "@TRIPLE@/clang/ld.gold", link: ld.lld}
      - {path: "@TRIPLE@/clang/ld.mold", link: ld.lld}
  # Where GCC brings a file of the same name, LLVM's shared libraries win, because conda chose them for this Clang.
  # Among the programs, GNU's win.
  install:
    name: clang as installed
    root: [.tools, toolchain, {use: .tools, from: lib, at: lib}, .defaults, .start-files, .linkers]
