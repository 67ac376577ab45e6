schema: 1
description: Amazon Linux 2023, as first released
source: Published facts. The symbol versions are those of its GCC and zlib, by their own lists
aliases: [al2023, amzn2023]
extends: common/rpm
glibc: 2.34
kernel: 6.1
architectures:
  x86_64: {cpu: x86-64-v2}
  aarch64: {cpu: armv8.2-a+crypto, page_size: 4096}
libraries:
  libstdc++.so.6: [GLIBCXX_3.4.29, CXXABI_1.3.13, CXXABI_TM_1, CXXABI_FLOAT128]
  libgcc_s.so.1: [GCC_11.0]
  libz.so.1: [ZLIB_1.2.9]
  libcrypt.so.2: []
  liblzma.so.5: []
  libzstd.so.1: []
  libtinfo.so.6: []
  libssl.so.3: []
  libcrypto.so.3: []
