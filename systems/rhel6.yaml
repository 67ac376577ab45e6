schema: 1
description: Red Hat Enterprise Linux 6 and its rebuilds
source: Published facts. The symbol versions are those that the pep600_compliance project read from its images
aliases: [el6, centos6, oraclelinux6]
extends: common/rpm
glibc: 2.12
kernel: 2.6.32
architectures:
  x86_64: {}
  i686: {}
  s390x: {}
libraries:
  libstdc++.so.6: [GLIBCXX_3.4.13, CXXABI_1.3.3]
  libgcc_s.so.1: [GCC_4.4.0]
  libz.so.1: [ZLIB_1.2.2.4]
  libcrypt.so.1: [GLIBC_2.0]
  libnsl.so.1: []
  libtinfo.so.5: []
  libssl.so.10: []
  libcrypto.so.10: []
