schema: 1
description: SUSE Linux Enterprise Server 15 SP3
source: >-
  glibc, zlib and GCC's runtimes by mayeut/pep600_compliance, for openSUSE Leap 15.3. The rest follows the
  release before, and is unconfirmed
aliases: [sles15.3, sles15-sp3]
extends: sles15sp2
glibc: 2.31
libraries:
  libcrypt.so.1: [XCRYPT_4.4, OW_CRYPT_1.0]
  libstdc++.so.6: [GLIBCXX_3.4.28, CXXABI_1.3.12, CXXABI_TM_1, CXXABI_FLOAT128]
  libuuid.so.1: [UUID_2.36]
