schema: 1
description: MPFR, as a static library for the machine that runs the compilers
licence: LGPL-3.0-or-later
versions:
  4.2.2:
    repository: {type: deb, mirror: debian, suite: trixie, keyring: common/keys/debian-13.gpg}
    package: mpfr4
steps:
  install:
    name: mpfr
    script: common/host-library.sh
    files: [common/prelude.sh, common/source.sh]
    root: [build-root, build-compiler, {use: host-compiler, at: opt/host-compiler}, {use: source, at: src}, gmp]
    environment: {BUILD: "@BUILD@", HOST: "@HOST@", HOST_COMPILER: "@HOST_COMPILER@", PREFIX: /opt/libraries}
