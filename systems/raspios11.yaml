schema: 1
description: Raspberry Pi OS based on Debian 11
source: >-
  RPi-Distro/pi-gen builds it from Raspbian for ARMv6, and from Debian for arm64. The libraries are taken to
  be those of debian11
aliases: [raspberrypios11, raspbian11]
extends: debian11
architectures:
  armv6: {cpu: armv6kz}
  aarch64: {page_size: 4096}
  x86_64: null
  i686: null
  armv5: null
  armv7: null
  ppc64le: null
  s390x: null
