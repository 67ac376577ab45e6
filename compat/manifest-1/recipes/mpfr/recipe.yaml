schema: 1
versions:
  4.2.2:
    repository: {type: deb, mirror: debian, suite: trixie, keyring: common/keys/debian-13.gpg}
    package: mpfr4
steps:
  install:
    name: mpfr
    script: ../host-library.sh
    files: [../prelude.sh, ../source.sh]
    root: [build-root, build-compiler, {use: host-compiler, at: opt/host-compiler}, {use: source, at: src}, gmp]
    environment: {BUILD: "@BUILD@", HOST: "@HOST@", HOST_COMPILER: "@HOST_COMPILER@", PREFIX: /opt/libraries}
