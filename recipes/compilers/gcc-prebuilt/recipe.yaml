schema: 1
description: conda-forge's GCC and binutils, with the tool names and sysroot folder of one built from source
extends: gcc
section: gcc
replaces: [binutils]
needs:
  - that: {CONDA: "*", CONDA_TRIPLE: "*", LIBC: glibc}
    at: provider
    else: there is no prebuilt GCC for @TRIPLE@
    remedy: &from-source "Use 'provider: source'."
  - when: {HOST_KIND: native}
    that: {BUNDLE: []}
    at: provider
    else: there is no bundle of GCC that runs on @HOST_TRIPLE@
    remedy: Remove 'bundle'.
  - {when: {GIVEN: source}, that: {PROVIDER: source}, at: source, else: a prebuilt GCC takes no 'source', remedy: *from-source}
  - {when: {GIVEN: patches}, that: {PROVIDER: source}, at: patches, else: a prebuilt GCC takes no 'patches', remedy: *from-source}
  - {that: {OPTIMIZE: plain}, at: optimize, else: a prebuilt GCC cannot be optimized, remedy: *from-source}
  - when: {GLIBC: "*"}
    that: {GLIBC: ">=2.17"}
    at: target.glibc
    else: the runtime libraries of a prebuilt GCC need glibc 2.17, and the target has @GLIBC@
    remedy: "Use 'gcc: {provider: source}', or Clang with 'gcc: null' and 'llvm: {version: 19}'."
versions: null
patches: null
linked: ["libgcc-devel*", "libstdcxx-devel*", "gcc_impl*", "gfortran_impl*", "gcc_bootstrap*"]
packages:
  repositories: [{type: conda, mirror: conda-forge}]
  # The spec's sysroot replaces this one. Pinning it here keeps the solver from picking a newer one.
  packages: [sysroot_@CONDA@=2.17, "@COMPILER_PACKAGES@_impl_@CONDA@=@VERSION@"]
  # share/gcc-VERSION has libstdc++'s printers for gdb.
  exclude: ["*/sysroot", "share/[!gl]*", share/locale, "share/licenses/[!g]*"]
  # f951 alone has 370 MB of debug data.
  unpack_without_debug_data: ["gfortran_impl*", "gcc_bootstrap*"]
  prefix: /toolchain

variables:
  CONDA_TRIPLE: []
  # The Fortran archives that can be linked into a shared library. For the others, and for libgomp, GCC's own shared
  # library is kept.
  PREBUILT_PIC_FORTRAN: [gfortran, quadmath]
  AS_ARCHIVES: ["*san", atomic, stdc++, "@PREBUILT_PIC_FORTRAN@"]
choices:
  LANGUAGES:
    c: {COMPILER_PACKAGES: gcc}
    c++: {COMPILER_PACKAGES: gxx}
    fortran: {COMPILER_PACKAGES: gfortran}
  RUNTIMES:
    static: {UNWANTED: ["lib/gcc/**/lib@AS_ARCHIVES@.so*", "*-linux-*/lib*/lib@AS_ARCHIVES@.so*"]}
  WITHOUT:
    openmp: {UNWANTED: "**/libgomp.*"}
    sanitizers: {UNWANTED: "**/lib*san*"}

steps:
  stub-libc: null
  runtimes: null
  compiler: null
  adopted:
    name: prebuilt gcc
    builtin: adopt-tools
    root: [packages]
    parameters:
      built_as: "@CONDA_TRIPLE@"
      triple: "@TRIPLE@"
      # The specs file would give every program a run path into the toolchain. c89 and c99 call themselves.
      # On x86-64, -lzstd would find the libzstd that the compiler itself uses.
      exclude: ["lib/gcc/*/*/*specs", "bin/*.cfg", "bin/*zstd*", etc, include, lib/cmake, lib/pkgconfig,
                "**/install-tools", "**/*-gdb.py", "**/cc1obj*", "**/libcc1*", "**/libcp1*", "**/libitm.*",
                "**/libiberty.a", "bin/*-c[89]9", lib/libzstd.so, "@UNWANTED@"]
  programs:
    name: prebuilt gcc without debug data
    builtin: cut-debug-data
    root: [.adopted]
  libraries:
    name: prebuilt gcc as one from source
    script: like-from-source.sh
    files: [deterministic.sh]
    root: [build-root, {use: .programs, at: toolchain}]
    environment: {PREFIX: /toolchain, TARGET: "@TRIPLE@", BUILT_AS: "@CONDA_TRIPLE@"}
  defaults:
    root: [build-root, {use: .programs, at: toolchain}, {use: libc, at: toolchain/@TRIPLE@/sysroot}]
    environment: {PROVIDER: prebuilt}
  linkage:
    root:
      - build-root
      - {use: .programs, at: toolchain}
      - {use: .libraries, at: toolchain}
      - {use: libc, at: toolchain/@TRIPLE@/sysroot}
      - {use: .defaults, at: defaults}
    environment: {PROVIDER: prebuilt, PIC_ARCHIVES: "@PREBUILT_PIC_FORTRAN: @",
                  EXCEPTION: /toolchain/share/licenses/gcc/RUNTIME.LIBRARY.EXCEPTION}
  install:
    root: [.programs, .libraries, .linker, {use: .defaults, from: toolchain}, {use: .linkage, from: toolchain}]
