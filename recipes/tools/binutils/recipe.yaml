schema: 1
description: The assembler, the linkers and their tools
licence: GPL-3.0-or-later
provides: tool
options:
  configure: {type: arguments, help: "Arguments for configure, each passed as typed"}
needs:
  - when: {HOST_KIND: native}
    that: {SECTIONS: gcc}
    else: binutils needs a 'gcc' section
    remedy: "For example: extends: common/gcc-14.yaml"
versions:
  2.40:
    repository: {type: deb, mirror: debian, suite: bookworm, keyring: common/keys/debian-12.gpg}
    package: binutils
    newest_cpu: {aarch64: armv8.8-a, loongarch64: none}
  2.44:
    repository: {type: deb, mirror: debian, suite: trixie, keyring: common/keys/debian-13.gpg}
    package: binutils
  2.47:
    source: {mirror: debian, path: pool/main/b/binutils/binutils_2.47.orig.tar.xz,
             sha256: ce42ea86f13688adadca942b375224775b98265c3a6f4a04b0ea898a06c65efb}
    seen: 2026-12-29
steps:
  build:
    name: binutils
    script: binutils.sh
    files: [common/prelude.sh, common/source.sh]
    root: [build-root, build-compiler, {use: host-compiler, at: opt/host-compiler}, {use: source, at: src}]
    arguments: [--enable-deterministic-archives, "@CONFIGURE@"]
    environment:
      {BUILD: "@BUILD@", HOST: "@HOST@", HOST_COMPILER: "@HOST_COMPILER@", TARGET: "@TRIPLE@", PREFIX: /toolchain}
  install:
    name: binutils as installed
    root: [{use: .build, from: toolchain}]
