schema: 1
description: Python wheels for glibc 2.12
source: The policy of auditwheel 6.8
aliases: [manylinux_2_12]
extends: manylinux1
glibc: 2.12
architectures:
  i686: {libraries: {libgcc_s.so.1: [GCC_4.5.0]}}
libraries:
  libstdc++.so.6: [GLIBCXX_3.4.13, CXXABI_1.3.3]
  libgcc_s.so.1: [GCC_4.3.0]
  libz.so.1: [ZLIB_1.2.2.4]
  libexpat.so.1: []
