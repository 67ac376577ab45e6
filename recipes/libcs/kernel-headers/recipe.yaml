schema: 1
description: Linux's headers for programs. Debian 13's one package has those of every architecture
licence: GPL-2.0-only WITH Linux-syscall-note
packages:
  repositories: [{type: deb, mirror: debian, suite: trixie, keyring: common/keys/debian-13.gpg}]
  packages: [linux-libc-dev]
  dependencies: false
  exclude: ["usr/include/*-linux-*"]
steps:
  install:
    name: kernel headers
    root:
      - {use: packages, from: usr/include, at: usr/include}
      - {use: packages, from: usr/lib/linux/uapi/@KERNEL_ARCH@/asm, at: usr/include/asm}
