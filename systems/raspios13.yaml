schema: 1
description: Raspberry Pi OS based on Debian 13
source: >-
  RPi-Distro/pi-gen builds it from Raspbian for ARMv6, and from Debian for arm64. The libraries are taken to
  be those of debian13
aliases: [raspberrypios13, raspbian13]
extends: debian13
architectures:
  armv6: {cpu: armv6kz}
  # The kernel of the Pi 5.
  aarch64: {page_size: 16384}
  x86_64: null
  i686: null
  armv5: null
  armv7: null
  ppc64le: null
  s390x: null
  riscv64: null
