schema: 1
description: CPython for a target that conda-forge has none for, on which wheels are tested
licence: Python-2.0
versions:
  3.9.2: {package: python3.9, repository: {type: deb, mirror: debian, suite: bullseye, keyring: common/keys/debian-11.gpg}}
  3.11.2: {package: python3.11, repository: {type: deb, mirror: debian, suite: bookworm, keyring: common/keys/debian-12.gpg}}
  3.13.5: {package: python3.13, repository: {type: deb, mirror: debian, suite: trixie, keyring: common/keys/debian-13.gpg}}
steps:
  install:
    name: Python @VERSION@ for @TRIPLE@
    script: python.sh
    files: [common/source.sh]
    root:
      - build-root
      - {use: toolchain, at: toolchain}
      - {use: collected, at: opt/python}
      - {use: source, at: src}
      - {use: test-zlib, at: zlib}
    environment: {BUILD: "@BUILD@", MULTIARCH: "@MULTIARCH@", VERSION: "@VERSION@"}
