schema: 1
name: debian12-armv7
description: Debian 12 on ARMv7 with no NEON, with zlib and libpng
extends: [common/gcc-14.yaml, common/distribution-sysroot.yaml, ../images/ci.yaml]
target:
  triple: armv7l-unknown-linux-gnueabihf
  cpu: armv7-a
  fpu: vfpv3-d16
  glibc: 2.36
sysroot:
  repositories:
    - {type: deb, mirror: debian, suite: bookworm, keyring: common/keys/debian-12.gpg}
  packages: [libc6-dev, libpng-dev, zlib1g-dev]
