schema: 1
description: What makes compilers a toolchain, which is QEMU and the files for build systems
variables:
  # The folders of target libraries, with those that the tools add. All else in a toolchain runs on its host.
  TARGET_FILES: ["lib/*-linux-*", "*-linux-*/lib", "*-linux-*/lib64", "*-linux-*/debug",
                 "*-linux-*/runtime", "*-linux-*/stand-in", "*-linux-*/clang"]
  HOST_FILES_AMONG_THEM: "lib/gcc/*/*/plugin"
  HOST_GLIBC: 2.17
  # The programs that a build calls to compile.
  DRIVERS: ["bin/*-gcc", "bin/*-g++", "bin/*-c++", "bin/*-cc", "bin/*-gfortran", bin/clang]
  # For caches that would otherwise take one target's objects for another's.
  TARGET_WORD: "@TRIPLE@_@CPU@_@FPU:@_@GLIBC:@"
  # The variable of an image that ends with the identity of its compilers and sysroot.
  ENDS_WITH_IDENTITY: CGO_LDFLAGS
  # The shared runtimes that no system has, which a release ships.
  OWN_RUNTIMES: "lib*-rootsmith.so.*"
  CXX_LIBRARY_FLAG: []
  LAUNCHER: libexec/@TRIPLE@-launch
  MESON_FAMILY: "@ARCHITECTURE@"
  CMAKE_PROCESSOR: "@ARCHITECTURE@"
  BAZEL_CPU: "@MESON_FAMILY@"
  BAZEL_PLATFORMS: 0.0.10
  CONAN_ARCH: "@CMAKE_PROCESSOR@"
choices:
  # A native toolchain's own compilers have the plain names.
  HOST_KIND:
    cross: {IMAGE_PATH: [libexec/before/gcc, bin]}
    native: {IMAGE_PATH: bin}
  # If the target has the host's architecture, 'env' keeps the host's shell from being taken for a target program.
  MACHINE_KIND:
    foreign: {TEST_PREFIX: "@TRIPLE@-run"}
    same: {TEST_PREFIX: ["@TRIPLE@-run", env]}
  OCI_VARIANT:
    v5: {GOARM: 5}
    v6: {GOARM: 6}
    v7: {GOARM: 7}
  CPU_LEVEL:
    i686: {GO386: softfloat}
    pentium3: {GO386: softfloat}
    x86-64-v2: {GOAMD64: v2}
    x86-64-v3: {GOAMD64: v3}
    x86-64-v4: {GOAMD64: v4}
    armv8.1-a: {GOARM64: v8.1}
    armv8.2-a: {GOARM64: v8.2}
    armv8.3-a: {GOARM64: v8.3}
    armv8.4-a: {GOARM64: v8.4}
    armv8.5-a: {GOARM64: v8.5}
    armv8.6-a: {GOARM64: v8.6}
    armv8.7-a: {GOARM64: v8.7}
    armv8.8-a: {GOARM64: v8.8}
    armv8.9-a: {GOARM64: v8.9}
    power9: {GOPPC64: power9}
    power10: {GOPPC64: power10}
# What 'activate' and an image set, with a compiler's variables.
environment:
  CC: "@TRIPLE@-@C_DRIVER@"
  CXX: "@CXX@"
  FC: "@FC@"
  AR: "@BINUTILS@ar"
  NM: "@BINUTILS@nm"
  LD: "@TRIPLE@-ld"
  OBJCOPY: "@BINUTILS@objcopy"
  OBJDUMP: "@BINUTILS@objdump"
  RANLIB: "@BINUTILS@ranlib"
  STRIP: "@BINUTILS@strip"
  PKG_CONFIG: "@TRIPLE@-pkg-config"
  # For the programs that a build makes for itself. 'activate' keeps a value that these have already.
  CC_FOR_BUILD: cc
  CXX_FOR_BUILD: c++
  AR_FOR_BUILD: ar
  PKG_CONFIG_FOR_BUILD: pkg-config
  HOST_CC: cc
  HOST_CXX: c++
  HOST_AR: ar
  HOST_PKG_CONFIG: pkg-config
  # Autoconf's --host, and what Automake puts before each test.
  host_alias: "@TRIPLE@"
  LOG_COMPILER: "@TRIPLE@-run"
  TESTS_ENVIRONMENT: "@TEST_PREFIX: @"
  CARGO_BUILD_TARGET: "@RUST_TRIPLE@"
  CARGO_TARGET_@CARGO_TRIPLE@_LINKER: "@TRIPLE@-@C_DRIVER@"
  CARGO_TARGET_@CARGO_TRIPLE@_RUNNER: "@TRIPLE@-run"
  # If the target has the host's triple, crates would otherwise compile for it with HOST_CC.
  CC_@RUST_WORD@: "@TRIPLE@-@C_DRIVER@"
  CXX_@RUST_WORD@: "@CXX@"
  AR_@RUST_WORD@: "@BINUTILS@ar"
  PKG_CONFIG_@RUST_WORD@: "@TRIPLE@-pkg-config"
  GOOS: linux
  GOARCH: "@OCI@"
  GOARM: "@GOARM@"
  GO386: "@GO386@"
  GOAMD64: "@GOAMD64@"
  GOARM64: "@GOARM64@"
  GOPPC64: "@GOPPC64@"
  CGO_ENABLED: 1
  CGO_CPPFLAGS: -DROOTSMITH_TARGET=@TARGET_WORD@
  CGO_LDFLAGS: -DROOTSMITH_SYSROOT=
# What only an image sets, where the toolchain is at PLACE.
image_environment: {ROOTSMITH_TOOLCHAIN: "@PLACE@", CMAKE_TOOLCHAIN_FILE: "@PLACE@/toolchain.cmake"}

steps:
  support:
    name: build systems' files for @C_DRIVER@
    write:
      - {path: activate@FAMILY:@, template: activate.sh}
      - {path: toolchain@FAMILY:@.cmake, template: toolchain.cmake}
      - {path: libexec/@TRIPLE@-search.cmake, template: search.cmake}
      - {path: meson-cross@FAMILY:@.ini, template: meson-cross.ini}
      - {path: cargo/config@FAMILY:@.toml, template: cargo-config.toml}
      - {path: bin/@TRIPLE@-pkg-config, template: pkg-config.sh, executable: true}
      - {path: bin/@TRIPLE@-run, template: run.sh, executable: true}
      - {path: libexec/rootsmith-front-end, template: front-end.sh, executable: true}
      - {path: bin/ctest, link: ../libexec/rootsmith-front-end}
      - {path: bin/meson, link: ../libexec/rootsmith-front-end}
      - {path: libexec/@TRIPLE@-identity, template: identity.sh, executable: true}
      - {path: libexec/rootsmith-before-host, template: before-host.sh, executable: true}
      - {path: libexec/before/go/go, link: &before-host ../../rootsmith-before-host}
      - {path: bin/go_linux_@OCI@_exec, link: "@TRIPLE@-run"}
      - {path: conan-profile@FAMILY:@, template: conan-profile.in}
      - {path: bazel@FAMILY:@/BUILD.bazel, template: BUILD.bazel.in}
      - {path: bazel@FAMILY:@/MODULE.bazel, template: MODULE.bazel.in}
      - {path: bazel@FAMILY:@/WORKSPACE, text: "# For Bazel without modules.\n"}
      - {path: bazel@FAMILY:@/bin, link: ../bin}
  launcher:
    name: launcher of target programs
    write:
      - {path: libexec/@TRIPLE@-launch, template: launch.sh, executable: true}
      - {path: libexec/@TRIPLE@-run-root, template: run-root.sh}
  host-compilers:
    name: scripts before the host's compilers
    write:
      - {path: libexec/before/gcc/cc, link: *before-host}
      - {path: libexec/before/gcc/c++, link: *before-host}
      - {path: libexec/before/gcc/gcc, link: *before-host}
      - {path: libexec/before/gcc/g++, link: *before-host}
      - {path: libexec/before/gfortran/gfortran, link: *before-host}
      - {path: libexec/before/clang/clang, link: *before-host}
      - {path: libexec/before/clang/clang++, link: *before-host}
  # Laid over an image. A login shell starts PATH afresh.
  login:
    name: PATH for login shells
    write: [{path: etc/profile.d/rootsmith.sh, text: "PATH=@PATH_PREFIX@$PATH\n"}]
  cross:
    name: tools
    builtin: link-tools
    root: [toolchain, emulator.in-toolchain, .launcher, .host-compilers]
    parameters: &links
      # This link lets plain ar, ranlib and nm read LTO objects.
      links: ["lib/bfd-plugins/liblto_plugin.so=libexec/gcc/*/*/liblto_plugin.so"]
      # Whether programs need the runtime folder depends on the sysroot, so it is added with the sysroot.
      remove: "@TRIPLE@/runtime"
  native:
    name: tools
    builtin: link-tools
    root: [toolchain, .launcher]
    parameters:
      <<: *links
      links: ["lib/bfd-plugins/liblto_plugin.so=libexec/gcc/*/*/liblto_plugin.so", bin/cc=bin/@TRIPLE@-gcc]
      also_without_prefix: "@TRIPLE@-"
      # The pkg-config wrapper would find itself, and not the real one.
      only_with_prefix: [run, pkg-config]
