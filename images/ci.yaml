schema: 1
name: ci
description: Debian 12 with build tools, the base of the toolchains' images
extends: ../specs/common/small-rootfs.yaml
rootfs:
  repositories:
    - {type: deb, mirror: debian, suite: bookworm, keyring: ../specs/common/keys/debian-12.gpg}
    - {type: deb, mirror: debian-security, suite: bookworm-security, keyring: ../specs/common/keys/debian-12.gpg,
       recommended: true}
  configure: true
  essential: true
  packages:
    - bash
    - ca-certificates
    - cmake
    - g++
    - gcc
    - git
    - libc6-dev
    - make
    - meson
    - ninja-build
    - patch
    - perl
    - pkg-config
    - python3
  # Locks from before these were added stay current.
  recommended: [autoconf, automake, file, libtool, xz-utils, zstd]
image:
  env:
    CC_FOR_BUILD: /usr/bin/gcc
    CXX_FOR_BUILD: /usr/bin/g++
