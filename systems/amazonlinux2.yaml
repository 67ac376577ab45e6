schema: 1
description: Amazon Linux 2
source: >-
  glibc, zlib and GCC's runtimes by mayeut/pep600_compliance. No list of its image was at hand, so it has only
  libraries that its package manager and core utilities need, and their releases are unconfirmed.
aliases: [al2, amzn2]
extends: common/rpm
glibc: 2.26
kernel: 4.14
architectures:
  x86_64: {}
  aarch64: {page_size: 4096}
releases: {zlib: 1.2.7}
libraries:
  libacl.so.1: [ACL_1.2]
  libcrypt.so.1: [GLIBC_2.0]
  libcrypto.so.10: [libcrypto.so.10, OPENSSL_1.0.2, OPENSSL_1.0.1_EC]
  libgcc_s.so.1: [GCC_7.0.0]
  liblzma.so.5: []
  libnsl.so.1: []
  libssl.so.10: [libssl.so.10, OPENSSL_1.0.2, OPENSSL_1.0.1_EC]
  libstdc++.so.6: [GLIBCXX_3.4.24, CXXABI_1.3.11, CXXABI_TM_1, CXXABI_FLOAT128]
  libtinfo.so.6: []
  libuuid.so.1: [UUID_2.20]
  libz.so.1: [ZLIB_1.2.5.2]
