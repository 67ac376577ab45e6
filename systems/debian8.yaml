schema: 1
description: Debian 8
source: Published facts. The symbol versions are those that the pep600_compliance project read from its images
aliases: [jessie]
extends: common/deb
glibc: 2.19
kernel: 3.16
architectures:
  x86_64: {}
  i686: {}
  aarch64: {page_size: 4096}
  armv7: {}
  ppc64le: {}
  s390x: {}
libraries:
  libstdc++.so.6: [GLIBCXX_3.4.20, CXXABI_1.3.8, CXXABI_TM_1]
  libgcc_s.so.1: [GCC_4.8.0]
  libz.so.1: [ZLIB_1.2.7.1]
  libcrypt.so.1: [GLIBC_2.0]
  libtinfo.so.5: []
