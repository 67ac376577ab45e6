schema: 1
description: Red Hat Enterprise Linux 6 and its rebuilds
source: >-
  The packages that anchore/vulnerability-match-labels names in the image of CentOS 6.10. glibc, zlib and
  GCC's runtimes by mayeut/pep600_compliance.
aliases: [el6, centos6, oraclelinux6]
extends: common/rpm
glibc: 2.12
kernel: 2.6.32
architectures:
  x86_64: {}
  i686: {}
  s390x: {}
releases: {zlib: 1.2.3}
libraries:
  libacl.so.1: [ACL_1.2]
  libblkid.so.1: [BLKID_2.17]
  libcom_err.so.2: []
  libcrypt.so.1: [GLIBC_2.0]
  libcrypto.so.10: [libcrypto.so.10, OPENSSL_1.0.1, OPENSSL_1.0.1_EC]
  libcurl.so.4: []
  libexpat.so.1: []
  libgcc_s.so.1: [GCC_4.4.0]
  libgssapi_krb5.so.2: [gssapi_krb5_2_MIT]
  libk5crypto.so.3: [k5crypto_3_MIT]
  libkrb5.so.3: [krb5_3_MIT]
  libncurses.so.5: []
  libncursesw.so.5: []
  libnsl.so.1: []
  libpam.so.0: [LIBPAM_1.0, LIBPAM_EXTENSION_1.1.1, LIBPAM_MODUTIL_1.1]
  libreadline.so.6: []
  libsqlite3.so.0: []
  libssl.so.10: [libssl.so.10, OPENSSL_1.0.1, OPENSSL_1.0.1_EC]
  libstdc++.so.6: [GLIBCXX_3.4.13, CXXABI_1.3.3]
  libtinfo.so.5: []
  libuuid.so.1: [UUID_1.0]
  libz.so.1: [ZLIB_1.2.2.4]
