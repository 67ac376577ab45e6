schema: 1
description: SUSE Linux Enterprise Server 15 SP6
source: >-
  glibc, zlib and GCC's runtimes by mayeut/pep600_compliance, for openSUSE Leap 15.6. OpenSSL by
  SUSE/release-notes. The rest follows the release before, and is unconfirmed
aliases: [sles15.6, sles15-sp6]
extends: sles15sp5
glibc: 2.38
kernel: 6.4
libraries:
  libcrypto.so.3: [OPENSSL_3.1.0]
  libgcc_s.so.1: [GCC_13.0.0]
  liblzma.so.5: [XZ_5.4]
  libselinux.so.1: [LIBSELINUX_3.5]
  libssl.so.3: [OPENSSL_3.0.0]
  libstdc++.so.6: [GLIBCXX_3.4.32, CXXABI_1.3.14, CXXABI_TM_1, CXXABI_FLOAT128]
  libz.so.1: [ZLIB_1.2.12]
  libzstd.so.1: []
