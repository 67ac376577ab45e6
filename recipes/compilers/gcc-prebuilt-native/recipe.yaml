schema: 1
description: As gcc-prebuilt, with programs that run on the target
extends: gcc-prebuilt
packages:
  for_target: true
steps:
  libraries:
    emulate: true
    root+: [{use: libc, at: toolchain/@TRIPLE@/sysroot}]
    environment: &emulated {QEMU_LD_PREFIX: /toolchain/@TRIPLE@/sysroot}
  defaults:
    emulate: true
    for_any_host: false
    environment: *emulated
  linkage:
    emulate: true
    for_any_host: false
    environment: *emulated
