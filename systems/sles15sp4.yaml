schema: 1
description: SUSE Linux Enterprise Server 15 SP4
source: >-
  glibc, zlib and GCC's runtimes by mayeut/pep600_compliance, for openSUSE Leap 15.4. The rest follows the
  release before, and is unconfirmed
aliases: [sles15.4, sles15-sp4]
extends: sles15sp3
kernel: 5.14
libraries:
  libgcc_s.so.1: [GCC_11.0]
  libselinux.so.1: [LIBSELINUX_1.0]
  libstdc++.so.6: [GLIBCXX_3.4.29, CXXABI_1.3.13, CXXABI_TM_1, CXXABI_FLOAT128]
  libz.so.1: [ZLIB_1.2.9]
