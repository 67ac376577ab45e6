schema: 1
description: Amazon Linux 2023, as first released
source: >-
  glibc, zlib and GCC's runtimes by mayeut/pep600_compliance. OpenSSL by docker-library/repo-info. No list of
  its image was at hand, so it has only libraries that its package manager and core utilities need, and their
  releases are unconfirmed.
aliases: [al2023, amzn2023]
extends: common/rpm
glibc: 2.34
kernel: 6.1
architectures:
  x86_64: {cpu: x86-64-v2}
  aarch64: {cpu: armv8.2-a+crypto, page_size: 4096}
releases: {zlib: 1.2.11}
libraries:
  libacl.so.1: [ACL_1.2]
  libcrypt.so.2: [XCRYPT_4.4]
  libcrypto.so.3: [OPENSSL_3.0.8]
  libgcc_s.so.1: [GCC_11.0]
  liblzma.so.5: [XZ_5.2, XZ_5.2.2]
  libselinux.so.1: [LIBSELINUX_3.4]
  libssl.so.3: [OPENSSL_3.0.0]
  libstdc++.so.6: [GLIBCXX_3.4.29, CXXABI_1.3.13, CXXABI_TM_1, CXXABI_FLOAT128]
  libtinfo.so.6: []
  libuuid.so.1: [UUID_2.36]
  libz.so.1: [ZLIB_1.2.9]
  libzstd.so.1: []
