schema: 1
name: build-root
description: The Debian 12 tools that build steps run in
rootfs:
  repositories:
    - {type: deb, mirror: debian, suite: bookworm, keyring: ../specs/common/keys/debian-12.gpg}
  configure: false
  essential: false
  packages:
    - bash
    - bison
    - coreutils
    - dash
    - diffutils
    - findutils
    - flex
    - gawk
    - grep
    - gzip
    - m4
    - make
    - patch
    - patchelf
    - perl-base
    - sed
    - tar
  exclude: [usr/share/doc, usr/share/info, usr/share/locale, usr/share/man]
