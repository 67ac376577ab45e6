schema: 1
description: Python wheels for glibc 2.24
source: The policy of auditwheel 6.8
extends: manylinux2014
glibc: 2.24
architectures:
  i686: {libraries: null}
  aarch64: {libraries: null}
  ppc64: null
  ppc64le: {libraries: null}
  armv7: {libraries: null}
libraries:
  libstdc++.so.6: [GLIBCXX_3.4.22, CXXABI_1.3.10, CXXABI_TM_1, CXXABI_FLOAT128]
  libatomic.so.1: [LIBATOMIC_1.2]
refused_symbols:
  libc.so.6: null
  libm.so.6: null
  libpthread.so.0: null
