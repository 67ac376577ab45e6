schema: 1
description: Fedora 43
source: >-
  glibc, zlib and GCC's runtimes by mayeut/pep600_compliance. No list of its image was at hand, so it has only
  libraries that its package manager and core utilities need, and their releases are unconfirmed.
extends: common/rpm
glibc: 2.42
kernel: 6.17
architectures:
  x86_64: {}
  aarch64: {}
  ppc64le: {}
  s390x: {cpu: z13}
releases: {zlib: 1.3.1}
libraries:
  libacl.so.1: [ACL_1.2]
  libc.so.6: [GLIBC_ABI_DT_X86_64_PLT, GLIBC_ABI_GNU2_TLS]
  libcrypt.so.2: [XCRYPT_4.4]
  libcrypto.so.3: [OPENSSL_3.5.0]
  libgcc_s.so.1: [GCC_14.0.0]
  liblzma.so.5: [XZ_5.8]
  libselinux.so.1: [LIBSELINUX_3.9]
  libssl.so.3: [OPENSSL_3.5.0]
  libstdc++.so.6: [GLIBCXX_3.4.34, CXXABI_1.3.15, CXXABI_TM_1, CXXABI_FLOAT128]
  libtinfo.so.6: []
  libuuid.so.1: [UUID_2.41]
  libz.so.1: [ZLIB_1.2.12]
  libzstd.so.1: []
