schema: 1
description: SUSE Linux Enterprise Server 12, before any service pack
source: >-
  The versions of the GCC and zlib that it was released with. No list of its image was at hand, so it has only
  libraries that its package manager and core utilities need, and their releases are unconfirmed.
extends: common/rpm
glibc: 2.19
kernel: 3.12
architectures:
  x86_64: {}
  ppc64le: {}
  s390x: {}
libraries:
  libacl.so.1: [ACL_1.2]
  libcrypt.so.1: [GLIBC_2.0]
  libgcc_s.so.1: [GCC_4.8.0]
  liblzma.so.5: [XZ_5.0]
  libnsl.so.1: []
  libstdc++.so.6: [GLIBCXX_3.4.19, CXXABI_1.3.7, CXXABI_TM_1]
  libtinfo.so.5: []
  libuuid.so.1: [UUID_2.20]
  libz.so.1: [ZLIB_1.2.7.1]
