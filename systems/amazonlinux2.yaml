schema: 1
description: Amazon Linux 2
source: Published facts. The symbol versions are those that the pep600_compliance project read from its images
aliases: [al2, amzn2]
extends: common/rpm
glibc: 2.26
kernel: 4.14
architectures:
  x86_64: {}
  aarch64: {page_size: 4096}
libraries:
  libstdc++.so.6: [GLIBCXX_3.4.24, CXXABI_1.3.11, CXXABI_TM_1, CXXABI_FLOAT128]
  libgcc_s.so.1: [GCC_7.0.0]
  libz.so.1: [ZLIB_1.2.5.2]
  libcrypt.so.1: [GLIBC_2.0]
  libnsl.so.1: []
  liblzma.so.5: []
  libtinfo.so.6: []
  libssl.so.10: []
  libcrypto.so.10: []
