schema: 1
name: raspbian7-armv6
description: Raspbian wheezy on the Pi Zero and Pi 1
extends: [common/gcc-14.yaml, common/distribution-sysroot.yaml, ../images/ci.yaml]
target:
  triple: armv6l-unknown-linux-gnueabihf
  cpu: armv6
  fpu: vfpv2
  glibc: 2.13
sysroot:
  repositories:
    - type: deb
      mirror: raspbian-legacy
      path: raspbian
      suite: wheezy
      archived: true
      key:
        mirror: raspbian-legacy
        path: raspbian.public.key
        fingerprint: A0DA38D0D76E8B5D638872819165938D90FDDD2E
  packages: [libc6-dev]
gcc:
  without: [ifunc]
