schema: 1
description: Python wheels for glibc 2.27
source: The policy of auditwheel 6.8
extends: manylinux_2_26
glibc: 2.27
architectures:
  i686: {libraries: null}
  aarch64: {libraries: null}
  ppc64le: {libraries: null}
  s390x: {libraries: null}
  armv7: {libraries: null}
libraries:
  libstdc++.so.6: [GLIBCXX_3.4.24, CXXABI_1.3.11, CXXABI_TM_1, CXXABI_FLOAT128]
  libgcc_s.so.1: [GCC_7.0.0]
  libz.so.1: [ZLIB_1.2.9]
