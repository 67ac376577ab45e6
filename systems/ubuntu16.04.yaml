schema: 1
description: Ubuntu 16.04 LTS
source: Published facts. The symbol versions are those of its GCC and zlib, by their own lists
aliases: [xenial]
extends: common/deb
glibc: 2.23
kernel: 4.4
architectures:
  x86_64: {}
  i686: {}
  aarch64: {page_size: 4096}
  armv7: {}
  ppc64le: {}
  s390x: {cpu: zEC12}
libraries:
  libstdc++.so.6: [GLIBCXX_3.4.21, CXXABI_1.3.9, CXXABI_TM_1, CXXABI_FLOAT128]
  libgcc_s.so.1: [GCC_4.8.0]
  libz.so.1: [ZLIB_1.2.7.1]
  libcrypt.so.1: [GLIBC_2.0]
  libtinfo.so.5: []
