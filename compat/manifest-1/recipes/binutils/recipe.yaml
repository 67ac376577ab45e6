schema: 1
provides: tool
versions:
  2.40:
    repository: {type: deb, mirror: debian, suite: bookworm, keyring: common/keys/debian-12.gpg}
    package: binutils
    newest_cpu: {aarch64: armv8.8-a}
  2.44:
    repository: {type: deb, mirror: debian, suite: trixie, keyring: common/keys/debian-13.gpg}
    package: binutils
    newest_cpu: {aarch64: armv8.9-a}
steps:
  build:
    name: binutils
    script: ../binutils.sh
    files: [../prelude.sh, ../source.sh]
    root: [build-root, build-compiler, {use: host-compiler, at: opt/host-compiler}, {use: source, at: src}]
    arguments: ["@CONFIGURE@"]
    environment:
      {BUILD: "@BUILD@", HOST: "@HOST@", HOST_COMPILER: "@HOST_COMPILER@", TARGET: "@TRIPLE@", PREFIX: /toolchain}
  install:
    name: binutils as installed
    root: [{use: .build, from: toolchain}]
