schema: 1
name: glibc2.13-armv7
description: Debian 7's glibc on ARMv7 with no NEON, derived from Debian 11's
extends: [common/gcc-14.yaml, common/distribution-sysroot.yaml, ../images/ci.yaml]
target:
  triple: armv7l-unknown-linux-gnueabihf
  cpu: armv7-a
  fpu: vfpv3-d16
  glibc: 2.13
sysroot:
  derive_glibc: true
  repositories:
    - {type: deb, mirror: debian, suite: bullseye, keyring: common/keys/debian-11.gpg}
  # libc6-dev would bring in Kerberos and OpenSSL, which need a newer glibc.
  dependencies: false
  packages: [libc6, libc6-dev, libcrypt1, libcrypt-dev, linux-libc-dev]
gcc:
  without: [ifunc]
