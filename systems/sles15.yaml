schema: 1
description: SUSE Linux Enterprise Server 15, before any service pack
source: >-
  The versions of the GCC and zlib that it was released with. No list of its image was at hand, so it has only
  libraries that its package manager and core utilities need, and their releases are unconfirmed.
extends: common/rpm
glibc: 2.26
kernel: 4.12
architectures:
  x86_64: {}
  aarch64: {}
  ppc64le: {}
  s390x: {cpu: zEC12}
releases: {zlib: 1.2.11}
libraries:
  libacl.so.1: [ACL_1.2]
  libcrypt.so.1: [GLIBC_2.0]
  libgcc_s.so.1: [GCC_7.0.0]
  liblzma.so.5: [XZ_5.2]
  libnsl.so.1: []
  libstdc++.so.6: [GLIBCXX_3.4.24, CXXABI_1.3.11, CXXABI_TM_1, CXXABI_FLOAT128]
  libtinfo.so.6: []
  libuuid.so.1: [UUID_2.31]
  libz.so.1: [ZLIB_1.2.9]
