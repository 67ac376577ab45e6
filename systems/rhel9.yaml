schema: 1
description: Red Hat Enterprise Linux 9 and its rebuilds
source: Published facts. The symbol versions are those that the pep600_compliance project read from its images
aliases: [el9, centos9, oraclelinux9, almalinux9, rocky9, ubi9]
extends: common/rpm
glibc: 2.34
kernel: 5.14
architectures:
  x86_64: {cpu: x86-64-v2}
  i686: {cpu: pentium4}
  aarch64: {}
  ppc64le: {cpu: power9}
  s390x: {cpu: z14}
libraries:
  libstdc++.so.6: [GLIBCXX_3.4.29, CXXABI_1.3.13, CXXABI_TM_1, CXXABI_FLOAT128]
  libgcc_s.so.1: [GCC_11.0]
  libz.so.1: [ZLIB_1.2.9]
  libcrypt.so.2: []
  liblzma.so.5: []
  libzstd.so.1: []
  libtinfo.so.6: []
  libssl.so.3: []
  libcrypto.so.3: []
