schema: 1
description: Fedora 44
source: >-
  glibc, zlib and GCC's runtimes by mayeut/pep600_compliance. The rest follows the release before, and is
  unconfirmed
aliases: [fedora]
extends: fedora43
glibc: 2.43
kernel: 6.19
architectures:
  aarch64: {libraries: {libgcc_s.so.1: [GCC_16.0]}}
libraries:
  libstdc++.so.6: [GLIBCXX_3.4.35, CXXABI_1.3.17, CXXABI_TM_1, CXXABI_FLOAT128]
