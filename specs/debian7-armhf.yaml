schema: 1
name: debian7-armhf
description: Debian 7 on ARMv7 with no NEON
extends: [common/gcc-14.yaml, common/distribution-sysroot.yaml, ../images/ci.yaml]
target:
  triple: armv7l-unknown-linux-gnueabihf
  cpu: armv7-a
  fpu: vfpv3-d16
  glibc: 2.13
sysroot:
  repositories:
    - {type: deb, mirror: debian-archive, suite: wheezy, keyring: common/keys/debian-7.gpg, archived: true}
  packages: [libc6-dev]
gcc:
  without: [ifunc]
