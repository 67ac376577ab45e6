schema: 1
description: Alpine Linux 3.12, the last with musl 1.1
source: The libraries that apk needs. No list of its image was at hand
extends: common/musl
musl: 1.1.24
kernel: 5.4
architectures:
  x86_64: {}
  i686: {}
  aarch64: {}
  armv6: {cpu: armv6kz}
  armv7: {}
  ppc64le: {}
  s390x: {}
libraries:
  libz.so.1: []
  libssl.so.1.1: []
  libcrypto.so.1.1: []
