schema: 1
description: SUSE Linux Enterprise Server 15 SP5
source: >-
  glibc, zlib and GCC's runtimes by mayeut/pep600_compliance, for openSUSE Leap 15.5. The rest follows the
  release before, and is unconfirmed
aliases: [sles15.5, sles15-sp5]
extends: sles15sp4
releases: {zlib: 1.2.13}
libraries:
  libgcc_s.so.1: [GCC_12.0.0]
  libstdc++.so.6: [GLIBCXX_3.4.30, CXXABI_1.3.13, CXXABI_TM_1, CXXABI_FLOAT128]
  libz.so.1: [ZLIB_1.2.12]
