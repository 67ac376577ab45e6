schema: 1
description: As cross-compiler, from Debian 13. That has its own libc, so it is a whole root
extends: cross-compiler
section: cross-compiler
packages:
  repositories: [{type: deb, mirror: debian, suite: trixie, keyring: common/keys/debian-13.gpg}]
  packages+: [base-files, bash, bison, coreutils, dash, diffutils, findutils, gawk, grep, gzip, make, patch, sed]
steps:
  install: {root: [build-root.links, packages]}
