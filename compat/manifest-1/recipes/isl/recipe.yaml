schema: 1
versions:
  0.27:
    repository: {type: deb, mirror: debian, suite: trixie, keyring: common/keys/debian-13.gpg}
    package: isl
steps:
  install:
    name: isl
    script: ../host-library.sh
    files: [../prelude.sh, ../source.sh]
    root: [build-root, build-compiler, {use: host-compiler, at: opt/host-compiler}, {use: source, at: src}, gmp]
    environment: {BUILD: "@BUILD@", HOST: "@HOST@", HOST_COMPILER: "@HOST_COMPILER@", PREFIX: /opt/libraries}
