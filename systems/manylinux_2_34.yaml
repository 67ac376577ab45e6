schema: 1
description: Python wheels for glibc 2.34
source: The policy of auditwheel
extends: manylinux_2_31
glibc: 2.34
architectures:
  aarch64: {libraries: {libgcc_s.so.1: [GCC_11.0]}}
libraries:
  libstdc++.so.6: [GLIBCXX_3.4.29, CXXABI_1.3.13, CXXABI_TM_1, CXXABI_FLOAT128]
