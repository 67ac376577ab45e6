schema: 1
description: Python wheels for glibc 2.26
source: The policy of auditwheel 6.8
extends: manylinux_2_24
glibc: 2.26
architectures:
  i686:
    libraries:
      libstdc++.so.6: [GLIBCXX_3.4.24, CXXABI_1.3.11, CXXABI_TM_1, CXXABI_FLOAT128]
      libgcc_s.so.1: [GCC_7.0.0]
      libz.so.1: [ZLIB_1.2.9]
  aarch64:
    libraries:
      libstdc++.so.6: [GLIBCXX_3.4.24, CXXABI_1.3.11, CXXABI_TM_1]
      libgcc_s.so.1: [GCC_7.0.0]
  ppc64le:
    libraries:
      libstdc++.so.6: [GLIBCXX_3.4.24, CXXABI_1.3.11, CXXABI_TM_1]
      libgcc_s.so.1: [GCC_7.0.0]
      libz.so.1: [ZLIB_1.2.9]
  s390x:
    libraries:
      libstdc++.so.6: [GLIBCXX_3.4.24, CXXABI_1.3.11, CXXABI_TM_1]
      libgcc_s.so.1: [GCC_7.0.0]
      libz.so.1: [ZLIB_1.2.9]
  armv7:
    libraries:
      libstdc++.so.6: [GLIBCXX_3.4.24, CXXABI_1.3.11, CXXABI_TM_1]
      libgcc_s.so.1: [GCC_7.0.0]
      libz.so.1: [ZLIB_1.2.9]
