schema: 1
description: Red Hat Enterprise Linux 8 and its rebuilds
source: Published facts. The symbol versions are those that the pep600_compliance project read from its images
aliases: [el8, centos8, oraclelinux8, almalinux8, rocky8, ubi8]
extends: common/rpm
glibc: 2.28
kernel: 4.18
architectures:
  x86_64: {}
  i686: {cpu: pentium4}
  aarch64: {}
  ppc64le: {}
  s390x: {cpu: z13}
libraries:
  libstdc++.so.6: [GLIBCXX_3.4.25, CXXABI_1.3.11, CXXABI_TM_1, CXXABI_FLOAT128]
  libgcc_s.so.1: [GCC_7.0.0]
  libz.so.1: [ZLIB_1.2.9]
  libcrypt.so.1: [XCRYPT_2.0]
  liblzma.so.5: []
  libtinfo.so.6: []
  libssl.so.1.1: []
  libcrypto.so.1.1: []
