schema: 1
description: Python wheels for musl 1.2
source: The policy of auditwheel 6.8
extends: musllinux_1_1
musl: 1.2.2
architectures:
  loongarch64: {}
