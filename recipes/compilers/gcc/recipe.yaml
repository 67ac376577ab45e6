schema: 1
description: GCC from source
licence: GPL-3.0-or-later AND GPL-3.0-or-later WITH GCC-exception-3.1
cpe: gnu:gcc
linked: ["*"]
provides: compiler
options:
  configure: {type: arguments, help: "Arguments for configure, each passed as typed"}
  provider: {type: word, of: [source, prebuilt], default: source, help: "Build GCC, or take conda-forge's"}
  bundle: {type: flag, help: Take a prebuilt GCC from conda-forge's one package with all its parts}
  languages: {type: words, of: [c, c++, fortran, lto], default: [c++, lto], always: c, help: The compilers to offer}
  runtimes: {type: word, of: [static, shared], default: static, help: How programs link libstdc++ and its kin}
  without: {type: words, of: [ifunc, openmp, sanitizers], always: "@LIBC_LACKS@", others: FEATURES, help: What is switched off}
  optimize: {type: word, of: [plain, profile], default: plain, help: How GCC's own programs are built}
variants:
  - {when: {PROVIDER: prebuilt, BUNDLE: "true"}, recipe: gcc-bundle}
  - {when: {PROVIDER: prebuilt, HOST_KIND: native}, recipe: gcc-prebuilt-native}
  - {when: {PROVIDER: prebuilt}, recipe: gcc-prebuilt}
  - {when: {OPTIMIZE: profile}, recipe: gcc-profiled}
needs:
  - {that: {SECTIONS: binutils}, else: gcc needs a 'binutils' section, remedy: "For example: extends: common/gcc-14.yaml"}
  # Without this check, only the trial would find the problem, after the whole compiler is built.
  - when: {LACKS_IFUNC: "true"}
    that: {WITHOUT: ifunc}
    else: glibc @GLIBC@ has no ifunc on @ARCHITECTURE@
    remedy: "Switch it off in the gcc section: without: [ifunc]"
  - when: {CONFIGURE: [--disable-shared, --enable-shared=no]}
    that: {CONFIGURE: []}
    at: configure
    else: --disable-shared leaves GCC with no libgcc_s, the unwinder that a program and its libraries share
    remedy: Remove that flag. Programs link libstdc++ and its kin statically by default.
adds:
  target_files: [lib/gcc]
versions:
  11.3.0:
    <<: &common
      inner: "*/gcc-1*.tar.xz"
      exclude: ["gcc/testsuite/[a-r]*", libgo, libphobos, "libstdc++-v3/testsuite/[0-9]*"]
      needs: {gmp: 6.3.0, mpfr: 4.2.2, mpc: 1.3.1, isl: 0.27, binutils: 2.44}
      patches: [../../../patches/gcc/no-manual.patch]
    repository: &bookworm {type: deb, mirror: debian, suite: bookworm, keyring: common/keys/debian-12.gpg}
    package: gcc-11
    newest_cpu: {aarch64: armv8.6-a, loongarch64: none}
  12.2.0:
    <<: *common
    repository: *bookworm
    package: gcc-12
    inner: "*/gcc-12*.tar.xz"
    newest_cpu: {aarch64: armv8.8-a, loongarch64: none}
  14.2.0:
    <<: *common
    repository: {type: deb, mirror: debian, suite: trixie, keyring: common/keys/debian-13.gpg}
    package: gcc-14
    inner: "*/gcc-14*.tar.xz"
  # No stable Debian has the remaining versions, so each names its tarball.
  12.5.0:
    <<: *common
    source: {mirror: debian, path: pool/main/g/gcc-12/gcc-12_12.5.0.orig.tar.gz,
             sha256: 49367a03d142396f2269a77f7c0f3bd2fd9609ff9b4b29c1e38e5e2aef801fc3}
    seen: 2027-01-01
    newest_cpu: {aarch64: armv8.8-a, loongarch64: none}
  13.5.0:
    <<: *common
    source: {mirror: debian, path: pool/main/g/gcc-13/gcc-13_13.5.0.orig.tar.gz,
             sha256: 274c27b38c2791a23bf6f775d21f104acf3d5378010ba660ee1262f164de8118}
    seen: 2027-01-01
    newest_cpu: {aarch64: armv8.8-a}
  14.3.0:
    <<: *common
    source: {mirror: debian, path: pool/main/g/gcc-14/gcc-14_14.3.0.orig.tar.gz,
             sha256: e7b25097a3eae60d4ee022f0ccc58f9cea33594ac43747571cc522980ec82ce7}
    seen: 2027-01-01
  15.3.0:
    <<: *common
    source: {mirror: debian, path: pool/main/g/gcc-15/gcc-15_15.3.0.orig.tar.gz,
             sha256: 183c7e2323a166ea7838159b75cd1ea6ec3901150c74b2451967b39bc759bf9b}
    seen: 2027-01-01
    needs: {gmp: 6.3.0, mpfr: 4.2.2, mpc: 1.3.1, isl: 0.27, binutils: 2.47}
  16.2.0:
    <<: *common
    source: {mirror: debian, path: pool/main/g/gcc-16/gcc-16_16.2.0.orig.tar.gz,
             sha256: 1f12db4797c619339c7285ce109b35888cafad2487a388430e62f03b65e9ed64}
    seen: 2027-01-01
    needs: {gmp: 6.3.0, mpfr: 4.2.2, mpc: 1.3.1, isl: 0.27, binutils: 2.47}
patches:
  - {file: ../../../patches/gcc/11/no-crypt-header.patch, from: 11, before: 12}
  - {file: ../../../patches/gcc/11/quote-driver-paths.patch, from: 11, before: 12}
  - {file: ../../../patches/gcc/11/quote-lto-driver.patch, from: 11, before: 12}
  - {file: ../../../patches/gcc/no-crypt-check.patch, from: 11, before: 12}
  - {file: ../../../patches/gcc/no-crypt-header.patch, from: 12, before: 13}
  - {file: ../../../patches/gcc/no-crypt-check.patch, from: 13, before: 14}
  - {file: ../../../patches/gcc/quote-driver-paths.patch, from: 12}
  - {file: ../../../patches/gcc/quote-lto-driver.patch, from: 12}
  - {file: ../../../patches/gcc/default-cpu.patch}

variables:
  CPU_OPTION: arch
  GCC_FPU: []
  CONTROL_FLOW_FLAGS: []
  PORT_LINK_FLAGS: []
  LINK_DEFAULTS: [--build-id, "@PORT_LINK_FLAGS@"]
  # GCC is configured differently from glibc 2.4, for the stack protector's helpers, and from 2.11, for unique symbols.
  GCC_GLIBC_STEPS: [2.4, 2.11]
  CPU_FLAGS: [-m@CPU_OPTION@=@RAISED_CPU@, -mfpu=@RAISED_FPU@]
  OF_WHICH: []
  C_DRIVER: gcc
  BINUTILS: "@TRIPLE@-"
  CXX_DRIVER: g++
  CXX_LIBRARY: stdc++
  CONAN_CXX_LIBRARY: libstdc++11
  CHECKS: [c, tls, profile, "@FEATURES@", "@LANGUAGES@"]
  REPORTED_CHECKS: [c, c++, fortran, lto, static, tls, ifunc, openmp, profile, ubsan, sanitizers, tools]
choices:
  MAJOR:
    "7": &before-mold {UNKNOWN_LINKERS: mold}
    "8": *before-mold
    "9": *before-mold
    "10": *before-mold
    "11": *before-mold
  LIBC:
    musl: {LINK_DEFAULTS: [-z, stack-size=8388608]}
  HARDENED:
    "true": {LINK_DEFAULTS: [-z, relro, -z, now], CONTROL_FLOW: "@CONTROL_FLOW_FLAGS@"}
  # These sanitizers read glibc's private structures, and a derived glibc has those of a later version.
  GLIBC_KIND:
    derived: {UNFIT_SANITIZERS: [address, hwaddress, leak, thread], UNFIT_ARCHIVES: [asan, hwasan, lsan, tsan]}
  LANGUAGES:
    c++: {CXX: "@TRIPLE@-g++"}
    fortran: {FC: "@TRIPLE@-gfortran"}
  RUNTIMES:
    static: {SHARED: --enable-shared=libgcc}
    shared: {SHARED: --enable-shared}
  WITHOUT:
    ifunc: {NO_IFUNC: --disable-gnu-indirect-function}
    openmp: {NO_OPENMP: --disable-libgomp}
    sanitizers: {NO_SANITIZERS: --disable-libsanitizer}

steps:
  stub-libc:
    name: what gcc reads of a libc
    script: gcc-stub-libc.sh
    for_any_host: true
    root: [build-root]
    arguments: ["@GCC_GLIBC_STEPS@"]
    environment: {GLIBC: "@GLIBC:@"}
  # This step depends on neither the sysroot nor the CPU level.
  compiler: &compiler
    name: gcc compiler
    script: gcc-compiler.sh
    files: [gcc-configure.sh, gcc-object.pl, common/prelude.sh, common/source.sh]
    root:
      - build-root
      - build-compiler
      - {use: host-compiler, at: opt/host-compiler}
      - {use: source, at: src}
      - {use: gmp, ships: true}
      - {use: mpfr, ships: true}
      - {use: mpc, ships: true}
      - {use: isl, ships: true}
      - {use: .stub-libc, at: toolchain/@TRIPLE@/sysroot}
      - {use: toolchain, at: toolchain}
    # The spec's flags come last, and so win.
    arguments: ["--enable-languages=@LANGUAGES:,@", --with-@CPU_OPTION@=@OLDEST_CPU@, --enable-shared=libgcc,
                --enable-default-pie, "@GCC_FPU@", "@NO_IFUNC@", "@CONFIGURE@"]
    environment: &environment
      {BUILD: "@BUILD@", HOST: "@HOST@", HOST_COMPILER: "@HOST_COMPILER@", TARGET: "@TRIPLE@", PREFIX: /toolchain}
  runtimes:
    <<: *compiler
    name: gcc runtimes
    script: gcc-runtimes.sh
    # A patch listed here does not rebuild the compiler. It is skipped if it does not apply to the source.
    files: [gcc-configure.sh, gcc-rules.sh, common/prelude.sh, common/source.sh, ../../../patches/gcc/new-tzdata.patch]
    for_any_host: true
    root+: [{use: libc, at: toolchain/@TRIPLE@/sysroot}, .compiler]
    arguments: ["--enable-languages=@LANGUAGES:,@", --with-@CPU_OPTION@=@OLDEST_CPU@, "@SHARED@",
                --enable-default-pie, "@GCC_FPU@", "@NO_IFUNC@", "@CONFIGURE@", "@NO_OPENMP@", "@NO_SANITIZERS@"]
    environment: {<<: *environment, MULTIARCH: "@MULTIARCH@", CPU_FLAGS: "@CPU_FLAGS: @", PROVIDER: source,
                  CONTROL_FLOW: "@CONTROL_FLOW@"}
  linker:
    name: script before gcc's linker
    for_any_host: true
    write:
      - {path: libexec/@TRIPLE@-read-link, template: ../linking/read-link.sh}
      - {path: libexec/own-errors.map, template: own-errors.map}
      - {path: libexec/@TRIPLE@-ld, template: ld.sh, executable: true}
  defaults:
    name: gcc link defaults
    script: gcc-defaults.sh
    files: [gcc-links.sh, gcc-rules.sh, ../linking/mark-entry.sh]
    for_any_host: true
    root: &built
      - build-root
      - {use: toolchain, at: toolchain}
      - {use: .compiler, from: toolchain, at: toolchain}
      - .runtimes
      - {use: libc, at: toolchain/@TRIPLE@/sysroot}
    environment: {PREFIX: /toolchain, TARGET: "@TRIPLE@", MULTIARCH: "@MULTIARCH@", CPU_FLAGS: "@CPU_FLAGS: @",
                  PROVIDER: source, LINK_DEFAULTS: "@LINK_DEFAULTS: @", ENTRY_MARK: "@ENTRY_MARK@",
                  HARDENED: "@HARDENED@", CONTROL_FLOW: "@CONTROL_FLOW@", UNFIT_SANITIZERS: "@UNFIT_SANITIZERS: @"}
  linkage:
    name: one gcc runtime in a process
    script: gcc-linkage.sh
    files: [gcc-links.sh, classic-locale.c, error-categories.c, plain-atomics.c, ../linking/share-runtime.sh,
            ../linking/edit-elf.pl,
            ../linking/start-once.c, ../linking/constructors.ld, ../linking/keep-loaded.c]
    for_any_host: true
    root: *built
    root+: [{use: .defaults, at: defaults}, {use: source, from: COPYING.RUNTIME, at: exception}]
    environment: {PREFIX: /toolchain, TARGET: "@TRIPLE@", LIBC: "@LIBC@", MAJOR: "@MAJOR@", RUNTIMES: "@RUNTIMES@",
                  GLIBC: "@GLIBC@", PROVIDER: source, EXCEPTION: /exception}
  install:
    name: gcc with runtimes
    builtin: select
    root:
      - {use: .compiler, from: toolchain}
      - {use: .runtimes, from: toolchain}
      - .linker
      - {use: .defaults, from: toolchain}
      - {use: .linkage, from: toolchain}
    parameters: {exclude: ["**/lib@UNFIT_ARCHIVES@[._]*"]}
