schema: 1
description: What makes compilers a toolchain, which is QEMU and the files for build systems
variables:
  # The folders of target libraries. All else in a toolchain runs on its host.
  TARGET_FILES: [lib/gcc, lib/clang, "lib/*-linux-*", "*-linux-*/lib", "*-linux-*/lib64"]
  HOST_FILES_AMONG_THEM: "lib/gcc/*/*/plugin"
  HOST_GLIBC: 2.17
choices:
  HOST_KIND:
    cross: {RUNNER: run-emulated.sh}
    native: {RUNNER: run-native.sh}
# What 'activate' and an image set, with a compiler's variables.
environment:
  CC: "@TRIPLE@-@C_DRIVER@"
  CXX: "@CXX@"
  FC: "@FC@"
  AR: "@BINUTILS@ar"
  NM: "@BINUTILS@nm"
  RANLIB: "@BINUTILS@ranlib"
  STRIP: "@BINUTILS@strip"
  PKG_CONFIG: "@TRIPLE@-pkg-config"
  CARGO_TARGET_@CARGO_TRIPLE@_LINKER: "@TRIPLE@-@C_DRIVER@"
  CARGO_TARGET_@CARGO_TRIPLE@_RUNNER: "@TRIPLE@-run"
# What only an image sets, where the toolchain is at PLACE.
image_environment: {ROOTSMITH_TOOLCHAIN: "@PLACE@", CMAKE_TOOLCHAIN_FILE: "@PLACE@/toolchain.cmake"}

steps:
  support:
    name: build systems' files for @C_DRIVER@
    write:
      - {path: activate@FAMILY:@, template: activate.sh, text: "@EXPORTS@"}
      - {path: toolchain@FAMILY:@.cmake, template: toolchain.cmake}
      - {path: meson-cross@FAMILY:@.ini, template: meson-cross.ini}
      - {path: cargo/config@FAMILY:@.toml, template: cargo-config.toml}
      - {path: bin/@TRIPLE@-pkg-config, template: pkg-config.sh, executable: true}
      - {path: bin/@TRIPLE@-run, template: "@RUNNER@", executable: true}
  cross:
    name: tools
    builtin: link-tools
    root: [toolchain, emulator.in-toolchain]
    parameters: &links
      # With it, plain ar, ranlib and nm read LTO objects.
      links: ["lib/bfd-plugins/liblto_plugin.so=libexec/gcc/*/*/liblto_plugin.so"]
      # Whether programs need it depends on the sysroot, so it comes with that.
      remove: "@TRIPLE@/runtime"
  native:
    name: tools
    builtin: link-tools
    root: [toolchain]
    parameters:
      <<: *links
      links: ["lib/bfd-plugins/liblto_plugin.so=libexec/gcc/*/*/liblto_plugin.so", bin/cc=bin/@TRIPLE@-gcc]
      also_without_prefix: "@TRIPLE@-"
      # The pkg-config wrapper would find itself, and not the real one.
      only_with_prefix: [run, pkg-config]
