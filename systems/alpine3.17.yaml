schema: 1
description: Alpine Linux 3.17 to 3.19
source: The libraries that apk needs. No list of its image was at hand
aliases: [alpine3.18, alpine3.19]
extends: alpine3.20
musl: 1.2.3
kernel: 5.15
architectures:
  riscv64: null
