schema: 1
description: SUSE Linux Enterprise Server 15, before any service pack
source: Published facts. The symbol versions are those of its GCC and zlib, by their own lists
extends: common/rpm
glibc: 2.26
kernel: 4.12
architectures:
  x86_64: {}
  aarch64: {}
  ppc64le: {}
  s390x: {cpu: zEC12}
libraries:
  libstdc++.so.6: [GLIBCXX_3.4.24, CXXABI_1.3.11, CXXABI_TM_1, CXXABI_FLOAT128]
  libgcc_s.so.1: [GCC_7.0.0]
  libz.so.1: [ZLIB_1.2.9]
  libcrypt.so.1: [GLIBC_2.0]
  libnsl.so.1: []
  liblzma.so.5: []
  libtinfo.so.6: []
