schema: 1
name: debian11-s390x
description: Debian 11 on big-endian IBM Z
extends: [common/gcc-14.yaml, common/distribution-sysroot.yaml, ../images/ci.yaml]
target:
  triple: s390x-unknown-linux-gnu
  glibc: 2.31
sysroot:
  repositories:
    # Debian 11's s390x port has left the mirrors; its glibc is still there, in the packages for cross compilers.
    - {type: deb, mirror: debian, suite: bullseye, keyring: common/keys/debian-11.gpg, cross: true}
  packages: [libc6-dev-s390x-cross, libgcc-s1-s390x-cross]
gcc:
  version: 12.5.0
