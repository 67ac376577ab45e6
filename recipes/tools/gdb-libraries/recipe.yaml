schema: 1
description: What gdb loads. Python runs the C++ library's printers, and Expat reads a target's registers
packages:
  repositories: [{type: conda, mirror: conda-forge}]
  packages: [python=3.11, expat, ncurses]
  exclude: [share, "lib/python*/site-packages"]
  prefix: /toolchain/libexec/gdb
steps:
  whole:
    name: gdb's libraries and headers
    root: [packages]
  install:
    name: gdb's libraries
    script: take.sh
    root: [build-root, build-compiler, {use: .whole, at: conda, ships: true}]
    environment: {STRIP: /opt/build-compiler/bin/@BUILD@-strip}
