schema: 1
name: glibc2.13-armv6
description: Raspbian wheezy's glibc on the Pi Zero and Pi 1, derived from a 2.31 that is built for them
extends: [common/gcc-14.yaml, ../images/ci.yaml]
target:
  triple: armv6l-unknown-linux-gnueabihf
  cpu: armv6kz
  fpu: vfpv2
  glibc: 2.13
sysroot:
  glibc: 2.31
  derive_glibc: true
gcc:
  without: [ifunc]
