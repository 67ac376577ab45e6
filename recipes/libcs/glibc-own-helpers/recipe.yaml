schema: 1
description: glibc for a CPU below Debian's, with LLVM's builtins and start-up files in place of the cross compiler's
extends: glibc
section: glibc
steps:
  libraries:
    root+: [{use: llvm.builtins, at: helpers, ships: true}]
