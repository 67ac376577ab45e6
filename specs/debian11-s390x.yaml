schema: 1
name: debian11-s390x
description: Debian 11 on big-endian IBM Z
extends: [common/gcc-14.yaml, common/distribution-sysroot.yaml, ../images/ci.yaml]
target:
  triple: s390x-unknown-linux-gnu
  glibc: 2.31
sysroot:
  repositories:
    - {type: deb, mirror: debian, suite: bullseye, keyring: common/keys/debian-11.gpg}
  packages: [libc6-dev]
gcc:
  version: 12.2.0
