schema: 1
description: ISL, as a static library for the machine that runs the compilers
licence: MIT
versions:
  0.27:
    repository: {type: deb, mirror: debian, suite: trixie, keyring: common/keys/debian-13.gpg}
    package: isl
steps:
  install:
    name: isl
    script: common/host-library.sh
    files: [common/prelude.sh, common/source.sh]
    root: [build-root, build-compiler, {use: host-compiler, at: opt/host-compiler}, {use: source, at: src}, gmp]
    environment: {BUILD: "@BUILD@", HOST: "@HOST@", HOST_COMPILER: "@HOST_COMPILER@", PREFIX: /opt/libraries}
