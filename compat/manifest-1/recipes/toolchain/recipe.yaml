schema: 1
variables:
  IMAGE_PATH: bin
  TARGET_FILES: [lib/gcc, lib/clang, "lib/*-linux-*", "*-linux-*/lib", "*-linux-*/lib64"]
  HOST_FILES_AMONG_THEM: "lib/gcc/*/*/plugin"
  HOST_GLIBC: 2.17
choices:
  HOST_KIND:
    cross: {RUNNER: run-emulated.sh}
    native: {RUNNER: run-native.sh}
environment:
  CC: "@TRIPLE@-@CC@"
  CXX: "@CXX_PROGRAM@"
  FC: "@FC@"
  AR: "@BINUTILS@ar"
  NM: "@BINUTILS@nm"
  RANLIB: "@BINUTILS@ranlib"
  STRIP: "@BINUTILS@strip"
  PKG_CONFIG: "@TRIPLE@-pkg-config"
  CARGO_TARGET_@CARGO_TRIPLE@_LINKER: "@TRIPLE@-@CC@"
  CARGO_TARGET_@CARGO_TRIPLE@_RUNNER: "@TRIPLE@-run"
image_environment: {ROOTSMITH_TOOLCHAIN: "@PLACE@", CMAKE_TOOLCHAIN_FILE: "@PLACE@/toolchain.cmake"}
steps:
  support:
    name: build systems' files for @CC@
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
    root: [toolchain, {use: emulator, from: usr/bin/qemu-@QEMU@-static, at: libexec/qemu-@QEMU@}]
    parameters: &links
      links: ["lib/bfd-plugins/liblto_plugin.so=libexec/gcc/*/*/liblto_plugin.so"]
      remove: "@TRIPLE@/runtime"
  native:
    name: tools
    builtin: link-tools
    root: [toolchain]
    parameters:
      <<: *links
      links: ["lib/bfd-plugins/liblto_plugin.so=libexec/gcc/*/*/liblto_plugin.so", bin/cc=bin/@TRIPLE@-gcc]
      also_without_prefix: "@TRIPLE@-"
      only_with_prefix: [run, pkg-config]
