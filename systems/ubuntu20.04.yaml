schema: 1
description: Ubuntu 20.04 LTS
source: Published facts. The symbol versions are those that the pep600_compliance project read from its images
aliases: [focal]
extends: common/deb
glibc: 2.31
kernel: 5.4
architectures:
  x86_64: {}
  aarch64: {}
  armv7: {}
  ppc64le: {}
  riscv64: {}
  s390x: {cpu: z13}
libraries:
  libstdc++.so.6: [GLIBCXX_3.4.28, CXXABI_1.3.12, CXXABI_TM_1, CXXABI_FLOAT128]
  libgcc_s.so.1: [GCC_7.0.0]
  libz.so.1: [ZLIB_1.2.9]
  libcrypt.so.1: [XCRYPT_4.3]
  libzstd.so.1: []
  libtinfo.so.6: []
