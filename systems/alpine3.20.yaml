schema: 1
description: Alpine Linux 3.20 to 3.23
source: The libraries that apk needs. No list of its image was at hand
aliases: [alpine, alpine3.21, alpine3.22, alpine3.23]
extends: common/musl
musl: 1.2.5
kernel: 6.6
architectures:
  x86_64: {}
  i686: {}
  aarch64: {}
  armv6: {cpu: armv6kz}
  armv7: {}
  ppc64le: {}
  s390x: {}
  riscv64: {}
libraries:
  libz.so.1: []
  libssl.so.3: []
  libcrypto.so.3: []
