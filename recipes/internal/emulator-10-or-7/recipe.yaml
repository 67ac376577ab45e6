schema: 1
description: QEMU 10, for the architectures on which Debian 12's has faults. A lock that has that one keeps it
extends: emulator-10
packages:
  supersedes: emulator
  # qemu-user-static holds only links, under the older names.
  packages: [qemu-user, qemu-user-static]
  include: [usr/bin/qemu-@EMULATED@, usr/bin/qemu-@EMULATED@-static]
variables:
  PROGRAM: usr/bin/qemu-@QEMU@-static
steps:
  install: {builtin: follow-links}
