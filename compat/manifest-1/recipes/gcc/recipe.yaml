schema: 1
provides: compiler
options:
  configure: {type: arguments, help: "Arguments for configure, each passed as typed"}
  provider: {type: word, of: [source, prebuilt], default: source, help: "Build GCC, or take conda-forge's"}
  bundle: {type: flag, help: Take a prebuilt GCC from conda-forge's one package with all its parts}
  languages: {type: words, of: [c, c++, fortran, lto], default: [c++, lto], always: c, help: The compilers to offer}
  runtimes: {type: word, of: [static, shared], default: static, help: How programs link libstdc++ and its kin}
  without: {type: words, of: [ifunc, openmp, sanitizers], always: "@LIBC_LACKS@", others: FEATURES, help: What is switched off}
variants:
  - {when: {PROVIDER: prebuilt, BUNDLE: "true"}, recipe: gcc-bundle}
  - {when: {PROVIDER: prebuilt}, recipe: gcc-prebuilt}
versions:
  12.2.0: &debian
    repository: {type: deb, mirror: debian, suite: bookworm, keyring: common/keys/debian-12.gpg}
    package: gcc-12
    inner: "*/gcc-12*.tar.xz"
    exclude: ["gcc/testsuite/[a-r]*", libgo, libphobos, "libstdc++-v3/testsuite/[0-9]*"]
    needs: {gmp: 6.3.0, mpfr: 4.2.2, mpc: 1.3.1, isl: 0.27}
    newest_cpu: {aarch64: armv8.8-a}
    patches:
      - ../../patches/gcc/12.2.0/no-crypt-header.patch
      - ../../patches/gcc/12.2.0/no-manual.patch
      - ../../patches/gcc/12.2.0/quote-driver-paths.patch
      - ../../patches/gcc/12.2.0/quote-lto-driver.patch
  14.2.0:
    <<: *debian
    repository: {type: deb, mirror: debian, suite: trixie, keyring: common/keys/debian-13.gpg}
    package: gcc-14
    inner: "*/gcc-14*.tar.xz"
    newest_cpu: {aarch64: armv8.9-a}
    patches:
      - ../../patches/gcc/14.2.0/no-manual.patch
      - ../../patches/gcc/14.2.0/quote-driver-paths.patch
      - ../../patches/gcc/14.2.0/quote-lto-driver.patch
variables:
  CPU_OPTION: arch
  GCC_FPU: []
  OF_WHICH: []
  CC: gcc
  BINUTILS: "@TRIPLE@-"
  CXX: g++
  CHECKS: [c, tls, "@FEATURES@", "@LANGUAGES@"]
  REPORTED_CHECKS: [c, c++, fortran, lto, static, tls, ifunc, openmp, sanitizers]
choices:
  LANGUAGES:
    c++: {CXX_PROGRAM: "@TRIPLE@-g++"}
    fortran: {FC: "@TRIPLE@-gfortran"}
  RUNTIMES:
    static: {SHARED: --enable-shared=libgcc}
    shared: {SHARED: --enable-shared}
  WITHOUT:
    ifunc: {NO_IFUNC: --disable-gnu-indirect-function}
    openmp: {NO_OPENMP: --disable-libgomp}
    sanitizers: {NO_SANITIZERS: --disable-libsanitizer}
steps:
  compiler: &compiler
    name: gcc compiler
    script: ../gcc-compiler.sh
    files: [../gcc-configure.sh, ../prelude.sh, ../source.sh]
    root:
      - build-root
      - build-compiler
      - {use: host-compiler, at: opt/host-compiler}
      - {use: source, at: src}
      - {use: gmp, ships: true}
      - {use: mpfr, ships: true}
      - {use: mpc, ships: true}
      - {use: isl, ships: true}
      - {use: libc, at: toolchain/@TRIPLE@/sysroot}
      - {use: toolchain, at: toolchain}
    arguments: ["--enable-languages=@LANGUAGES:,@", --with-@CPU_OPTION@=@CPU@, "@SHARED@", "@GCC_FPU@", "@NO_IFUNC@",
                "@CONFIGURE@"]
    environment:
      {BUILD: "@BUILD@", HOST: "@HOST@", HOST_COMPILER: "@HOST_COMPILER@", TARGET: "@TRIPLE@", PREFIX: /toolchain}
  runtimes:
    <<: *compiler
    name: gcc runtimes
    script: ../gcc-runtimes.sh
    for_any_host: true
    root+: [.compiler]
    arguments+: ["@NO_OPENMP@", "@NO_SANITIZERS@"]
  defaults:
    name: gcc link defaults
    script: ../gcc-defaults.sh
    for_any_host: true
    root:
      - build-root
      - {use: toolchain, at: toolchain}
      - {use: .compiler, from: toolchain, at: toolchain}
      - .runtimes
      - {use: libc, at: toolchain/@TRIPLE@/sysroot}
    environment: {PREFIX: /toolchain, TARGET: "@TRIPLE@", MULTIARCH: "@MULTIARCH@", RUNTIMES: "@RUNTIMES@"}
  install:
    name: gcc with runtimes
    root:
      - {use: .compiler, from: toolchain}
      - {use: .runtimes, from: toolchain}
      - {use: .defaults, from: toolchain}
