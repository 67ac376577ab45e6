schema: 1
description: Python wheels for glibc 2.39
source: The policy of auditwheel 6.8
extends: manylinux_2_38
glibc: 2.39
architectures:
  loongarch64: {libraries: {libstdc++.so.6: [GLIBCXX_3.4.32, CXXABI_1.3.15, CXXABI_TM_1]}}
libraries:
  libstdc++.so.6: [GLIBCXX_3.4.33, CXXABI_1.3.15, CXXABI_TM_1, CXXABI_FLOAT128]
  libgcc_s.so.1: [GCC_14.0.0]
