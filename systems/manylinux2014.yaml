schema: 1
description: Python wheels for glibc 2.17
source: The policy of auditwheel 6.8
aliases: [manylinux_2_17]
extends: manylinux2010
glibc: 2.17
architectures:
  i686:
    libraries:
      libatomic.so.1: [LIBATOMIC_1.0]
      libgcc_s.so.1: null
  aarch64: {libraries: {libatomic.so.1: [LIBATOMIC_1.0]}}
  ppc64: {libraries: {libatomic.so.1: [LIBATOMIC_1.0]}}
  ppc64le: {libraries: {libatomic.so.1: [LIBATOMIC_1.0]}}
  s390x: {}
  armv7: {libraries: {libatomic.so.1: [LIBATOMIC_1.0]}}
libraries:
  libstdc++.so.6: [GLIBCXX_3.4.19, CXXABI_1.3.7, CXXABI_TM_1]
  libgcc_s.so.1: [GCC_4.8.0]
  libz.so.1: [ZLIB_1.2.5.2]
