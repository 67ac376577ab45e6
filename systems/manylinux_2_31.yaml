schema: 1
description: Python wheels for glibc 2.31
source: The policy of auditwheel 6.8
extends: manylinux_2_28
glibc: 2.31
architectures:
  riscv64: {}
libraries:
  libstdc++.so.6: [GLIBCXX_3.4.28, CXXABI_1.3.12, CXXABI_TM_1, CXXABI_FLOAT128]
