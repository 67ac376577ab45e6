schema: 1
description: Red Hat Enterprise Linux 7 and its rebuilds
source: Published facts. The symbol versions are those that the pep600_compliance project read from its images
aliases: [el7, centos7, oraclelinux7]
extends: common/rpm
glibc: 2.17
kernel: 3.10
architectures:
  x86_64: {}
  i686: {}
  aarch64: {kernel: 4.2}
  armv7: {}
  ppc64: {cpu: power7}
  ppc64le: {}
  s390x: {}
libraries:
  libstdc++.so.6: [GLIBCXX_3.4.19, CXXABI_1.3.7, CXXABI_TM_1]
  libgcc_s.so.1: [GCC_4.8.0]
  libz.so.1: [ZLIB_1.2.5.2]
  libcrypt.so.1: [GLIBC_2.0]
  libnsl.so.1: []
  liblzma.so.5: []
  libtinfo.so.5: []
  libssl.so.10: []
  libcrypto.so.10: []
