schema: 1
description: Python wheels for glibc 2.37
source: The policy of auditwheel
extends: manylinux_2_36
glibc: 2.37
architectures:
  i686: {libraries: null}
libraries:
  libz.so.1: [ZLIB_1.2.12]
