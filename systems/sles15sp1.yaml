schema: 1
description: SUSE Linux Enterprise Server 15 SP1
source: >-
  glibc, zlib and GCC's runtimes by mayeut/pep600_compliance, for openSUSE Leap 15.1. The rest follows the
  release before, and is unconfirmed
aliases: [sles15.1, sles15-sp1]
extends: sles15
libraries:
  libstdc++.so.6: [GLIBCXX_3.4.25, CXXABI_1.3.11, CXXABI_TM_1, CXXABI_FLOAT128]
