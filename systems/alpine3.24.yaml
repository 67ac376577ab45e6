schema: 1
description: Alpine Linux 3.24
source: The package list of its image in docker-library/repo-info
extends: alpine3.20
musl: 1.2.6
kernel: 6.18
architectures:
  loongarch64: {}
