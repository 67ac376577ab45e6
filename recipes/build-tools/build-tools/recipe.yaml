schema: 1
description: Build systems, laid over the build root
packages:
  held: true
  repositories: [{type: deb, mirror: debian, suite: bookworm, keyring: common/keys/debian-12.gpg}]
  packages: [cmake, meson, ninja-build, pkg-config, python3]
  exclude: [usr/share/doc, usr/share/info, usr/share/locale, usr/share/man]
steps:
  install:
    name: build tools
    for_any_host: true
    root: [packages]
