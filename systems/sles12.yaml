schema: 1
description: SUSE Linux Enterprise Server 12, before any service pack
source: Published facts. The symbol versions are those of its GCC and zlib, by their own lists
extends: common/rpm
glibc: 2.19
kernel: 3.12
architectures:
  x86_64: {}
  ppc64le: {}
  s390x: {}
libraries:
  libstdc++.so.6: [GLIBCXX_3.4.19, CXXABI_1.3.7, CXXABI_TM_1]
  libgcc_s.so.1: [GCC_4.8.0]
  libz.so.1: [ZLIB_1.2.7.1]
  libcrypt.so.1: [GLIBC_2.0]
  libnsl.so.1: []
  liblzma.so.5: []
  libtinfo.so.5: []
