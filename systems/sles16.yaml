schema: 1
description: SUSE Linux Enterprise Server 16.0
source: >-
  glibc, zlib and GCC's runtimes by mayeut/pep600_compliance, for openSUSE Leap 16.0. No list of its image was
  at hand, so it has only libraries that its package manager and core utilities need, and their releases are
  unconfirmed.
aliases: [sles16.0]
extends: common/rpm
glibc: 2.40
kernel: 6.12
architectures:
  x86_64: {cpu: x86-64-v2}
  aarch64: {}
  ppc64le: {cpu: power9}
  s390x: {cpu: z14}
releases: {zlib: 1.2.13}
libraries:
  libacl.so.1: [ACL_1.2]
  libcrypt.so.1: [XCRYPT_4.4, OW_CRYPT_1.0]
  libcrypto.so.3: [OPENSSL_3.5.0]
  libgcc_s.so.1: [GCC_14.0.0]
  liblzma.so.5: [XZ_5.8]
  libselinux.so.1: [LIBSELINUX_3.8]
  libssl.so.3: [OPENSSL_3.5.0]
  libstdc++.so.6: [GLIBCXX_3.4.34, CXXABI_1.3.15, CXXABI_TM_1, CXXABI_FLOAT128]
  libtinfo.so.6: []
  libuuid.so.1: [UUID_2.41]
  libz.so.1: [ZLIB_1.2.12]
  libzstd.so.1: []
