schema: 1
description: QEMU 10, for the architectures that Debian 12's QEMU cannot run
extends: emulator
section: emulator
packages:
  repositories: [{type: deb, mirror: debian, suite: trixie, keyring: common/keys/debian-13.gpg}]
  packages: [qemu-user]
  include: [usr/bin/qemu-@EMULATED@]
variables:
  PROGRAM: usr/bin/qemu-@QEMU@
