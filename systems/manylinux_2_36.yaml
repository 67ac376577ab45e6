schema: 1
description: Python wheels for glibc 2.36
source: The policy of auditwheel
extends: manylinux_2_35
glibc: 2.36
architectures:
  i686: {libraries: {libz.so.1: [ZLIB_1.2.12]}}
  loongarch64: {}
