schema: 1
description: Ubuntu 24.04 LTS
source: Published facts. The symbol versions are those that the pep600_compliance project read from its images
aliases: [noble]
extends: common/deb
glibc: 2.39
kernel: 6.8
architectures:
  x86_64: {}
  aarch64: {}
  armv7: {}
  ppc64le: {cpu: power9}
  riscv64: {}
  s390x: {cpu: z13}
libraries:
  libstdc++.so.6: [GLIBCXX_3.4.33, CXXABI_1.3.15, CXXABI_TM_1, CXXABI_FLOAT128]
  libgcc_s.so.1: [GCC_14.0.0]
  libz.so.1: [ZLIB_1.2.12]
  libcrypt.so.1: [XCRYPT_4.3]
  libzstd.so.1: []
  libtinfo.so.6: []
  libssl.so.3: []
  libcrypto.so.3: []
