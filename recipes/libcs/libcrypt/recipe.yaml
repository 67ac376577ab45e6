schema: 1
description: What conda-forge cuts out of its sysroots, and -lcrypt needs
licence: LGPL-2.1-or-later
packages:
  repositories: [{type: deb, mirror: debian, suite: bullseye, keyring: common/keys/debian-11.gpg, recommended: true}]
  for_target: true
  dependencies: false
  packages: []
  recommended: [libcrypt1, libcrypt-dev]
variables:
  # From this glibc on, Enterprise Linux uses libxcrypt, and conda-forge's sysroot has no part of it.
  FIRST_GLIBC_WITHOUT: 2.28
steps:
  # With an older glibc, the sysroot still has the library, and lacks only the header and the link.
  header:
    name: header and link for libcrypt
    write:
      - {path: usr/include/crypt.h, template: crypt.h}
      - {path: usr/lib64/libcrypt.so, link: ../../lib64/libcrypt.so.1}
  link:
    name: link for libcrypt
    write: [{path: usr/lib64/libcrypt.so, link: libcrypt.so.1}]
  files:
    name: files of libcrypt
    builtin: follow-links
    root: [packages]
  install:
    name: libcrypt
    root:
      - .link
      - {use: .files, from: usr/include/crypt.h, at: usr/include/crypt.h}
      - {use: .files, from: lib/@MULTIARCH@/libcrypt.so.1, at: usr/lib64/libcrypt.so.1}
      - {use: .files, from: usr/lib/@MULTIARCH@/libcrypt.a, at: usr/lib64/libcrypt.a}
