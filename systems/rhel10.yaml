schema: 1
description: Red Hat Enterprise Linux 10 and its rebuilds
source: Published facts. The symbol versions are those that the pep600_compliance project read from its images
aliases: [el10, centos10, oraclelinux10, almalinux10, rocky10, ubi10]
extends: common/rpm
glibc: 2.39
kernel: 6.12
architectures:
  x86_64: {cpu: x86-64-v3}
  aarch64: {}
  ppc64le: {cpu: power9}
  s390x: {cpu: z14}
libraries:
  libstdc++.so.6: [GLIBCXX_3.4.33, CXXABI_1.3.15, CXXABI_TM_1, CXXABI_FLOAT128]
  libgcc_s.so.1: [GCC_14.0.0]
  libz.so.1: [ZLIB_1.2.12]
  libcrypt.so.2: []
  liblzma.so.5: []
  libzstd.so.1: []
  libtinfo.so.6: []
  libssl.so.3: []
  libcrypto.so.3: []
