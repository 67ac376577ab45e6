schema: 1
description: Python wheels for musl 1.1
source: The policy of auditwheel
policy: true
extends: common/musl
musl: 1.1.24
architectures:
  x86_64: {}
  i686: {}
  aarch64: {}
  armv7: {}
  ppc64le: {}
  riscv64: {}
  s390x: {}
libraries:
  libz.so.1: []
