schema: 1
description: Debian 7
source: Published facts. The symbol versions are those of its GCC and zlib, by their own lists
aliases: [wheezy]
extends: common/deb
glibc: 2.13
kernel: 3.2
architectures:
  x86_64: {}
  i686: {}
  armv7: {}
  s390x: {}
libraries:
  libstdc++.so.6: [GLIBCXX_3.4.17, CXXABI_1.3.6, CXXABI_TM_1]
  libgcc_s.so.1: [GCC_4.7.0]
  libz.so.1: [ZLIB_1.2.5.2]
  libcrypt.so.1: [GLIBC_2.0]
  libtinfo.so.5: []
