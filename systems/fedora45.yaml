schema: 1
description: Fedora 45
source: >-
  glibc, zlib and GCC's runtimes by mayeut/pep600_compliance, for Rawhide in August 2026. The rest as for the
  release before, without OpenSSL, whose release is not known
extends: fedora44
glibc: 2.44
libraries:
  libcrypto.so.3: null
  libssl.so.3: null
