schema: 1
description: SUSE Linux Enterprise Server 15 SP2
source: >-
  glibc, zlib and GCC's runtimes by mayeut/pep600_compliance, for openSUSE Leap 15.2. The rest follows the
  release before, and is unconfirmed
aliases: [sles15.2, sles15-sp2]
extends: sles15sp1
kernel: 5.3
libraries:
  libstdc++.so.6: [GLIBCXX_3.4.27, CXXABI_1.3.12, CXXABI_TM_1, CXXABI_FLOAT128]
