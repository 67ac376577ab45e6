schema: 1
description: QEMU, for the architectures that a spec needs
licence: GPL-2.0-only
packages:
  # Debian 12's QEMU gives an x86-64 signal handler a wrong stack. Locks that have it stay current.
  repositories:
    - {type: deb, mirror: debian, suite: bookworm, keyring: common/keys/debian-12.gpg}
    - {type: deb, mirror: debian, suite: trixie, keyring: common/keys/debian-13.gpg, recommended: true}
  packages: [qemu-user-static]
  # From Debian 13 on, that package has only links to these.
  recommended: [qemu-user]
  dependencies: false
  include: [usr/bin/qemu-@EMULATED@-static, usr/bin/qemu-@EMULATED@]
  # The package holds every architecture's.
  unpack_only_included: true
variables:
  PROGRAM: usr/bin/qemu-@QEMU@-static
steps:
  install:
    name: emulators
    for_any_host: true
    builtin: follow-links
    root: [packages]
  in-toolchain:
    name: the toolchain's emulator
    root: [{use: .install, from: "@PROGRAM@", at: libexec/qemu-@QEMU@}]
