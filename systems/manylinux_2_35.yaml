schema: 1
description: Python wheels for glibc 2.35
source: The policy of auditwheel 6.8
extends: manylinux_2_34
glibc: 2.35
architectures:
  aarch64: {libraries: null}
libraries:
  libstdc++.so.6: [GLIBCXX_3.4.30, CXXABI_1.3.13, CXXABI_TM_1, CXXABI_FLOAT128]
  libgcc_s.so.1: [GCC_12.0.0]
