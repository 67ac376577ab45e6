schema: 1
description: Debian 10
source: Published facts. The symbol versions are those that the pep600_compliance project read from its images
aliases: [buster]
extends: common/deb
glibc: 2.28
kernel: 4.19
architectures:
  x86_64: {}
  i686: {}
  aarch64: {page_size: 4096}
  armv5: {}
  armv7: {}
  ppc64le: {}
  s390x: {}
libraries:
  libstdc++.so.6: [GLIBCXX_3.4.25, CXXABI_1.3.11, CXXABI_TM_1, CXXABI_FLOAT128]
  libgcc_s.so.1: [GCC_7.0.0]
  libz.so.1: [ZLIB_1.2.9]
  libcrypt.so.1: [GLIBC_2.0]
  libzstd.so.1: []
  libtinfo.so.6: []
