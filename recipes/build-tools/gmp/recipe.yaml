schema: 1
description: GMP, as a static library for the machine that runs the compilers
licence: LGPL-3.0-or-later OR GPL-2.0-or-later
versions:
  6.3.0:
    repository: {type: deb, mirror: debian, suite: trixie, keyring: common/keys/debian-13.gpg}
    package: gmp
    patches: [../../../patches/gmp/6.3.0/no-manual.patch]
steps:
  install:
    name: gmp
    script: common/host-library.sh
    files: [common/prelude.sh, common/source.sh]
    root: [build-root, build-compiler, {use: host-compiler, at: opt/host-compiler}, {use: source, at: src}]
    environment: {BUILD: "@BUILD@", HOST: "@HOST@", HOST_COMPILER: "@HOST_COMPILER@", PREFIX: /opt/libraries}
