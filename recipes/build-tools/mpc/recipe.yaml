schema: 1
description: MPC, as a static library for the machine that runs the compilers
licence: LGPL-3.0-or-later
versions:
  1.3.1:
    repository: {type: deb, mirror: debian, suite: trixie, keyring: common/keys/debian-13.gpg}
    package: mpclib3
steps:
  install:
    name: mpc
    script: common/host-library.sh
    files: [common/prelude.sh, common/source.sh]
    root: [build-root, build-compiler, {use: host-compiler, at: opt/host-compiler}, {use: source, at: src}, gmp, mpfr]
    environment: {BUILD: "@BUILD@", HOST: "@HOST@", HOST_COMPILER: "@HOST_COMPILER@", PREFIX: /opt/libraries}
