schema: 1
description: QEMU, for the architectures that a spec needs
licence: GPL-2.0-only
provides: runner
packages:
  held: true
  repositories: [{type: deb, mirror: debian, suite: bookworm, keyring: common/keys/debian-12.gpg}]
  packages: [qemu-user-static]
  dependencies: false
  include: [usr/bin/qemu-@EMULATED@-static]
  # The package holds an emulator for every architecture.
  unpack_only_included: true
variables:
  PROGRAM: usr/bin/qemu-@QEMU@-static
steps:
  install:
    name: emulators
    for_any_host: true
    root: [packages]
  in-toolchain:
    name: the toolchain's emulator
    root: [{use: .install, from: "@PROGRAM@", at: libexec/qemu-@QEMU@}]
