schema: 1
description: SUSE Linux Enterprise Server 15 SP7
source: >-
  glibc, zlib and GCC's runtimes by mayeut/pep600_compliance, for openSUSE Leap 15.6 with its updates of April
  2025. OpenSSL by SUSE/release-notes. The rest follows the release before, and is unconfirmed
aliases: [sles15.7, sles15-sp7]
extends: sles15sp6
libraries:
  libcrypto.so.3: [OPENSSL_3.2.0]
  libgcc_s.so.1: [GCC_14.0.0]
  libssl.so.3: [OPENSSL_3.2.0]
  libstdc++.so.6: [GLIBCXX_3.4.33, CXXABI_1.3.15, CXXABI_TM_1, CXXABI_FLOAT128]
  libz.so.1: [ZLIB_1.2.12]
