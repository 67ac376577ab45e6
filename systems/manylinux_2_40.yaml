schema: 1
description: Python wheels for glibc 2.40
source: The policy of auditwheel 6.8
extends: manylinux_2_39
glibc: 2.40
architectures:
  loongarch64: {libraries: null}
