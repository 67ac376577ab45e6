schema: 1
versions:
  1.3.1:
    repository: {type: deb, mirror: debian, suite: trixie, keyring: common/keys/debian-13.gpg}
    package: mpclib3
steps:
  install:
    name: mpc
    script: ../host-library.sh
    files: [../prelude.sh, ../source.sh]
    root: [build-root, build-compiler, {use: host-compiler, at: opt/host-compiler}, {use: source, at: src}, gmp, mpfr]
    environment: {BUILD: "@BUILD@", HOST: "@HOST@", HOST_COMPILER: "@HOST_COMPILER@", PREFIX: /opt/libraries}
