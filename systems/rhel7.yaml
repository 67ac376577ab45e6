schema: 1
description: Red Hat Enterprise Linux 7 and its rebuilds
source: >-
  The package list of the image of CentOS 7.9 in docker-library/repo-info. glibc, zlib and GCC's runtimes by
  mayeut/pep600_compliance. The versions of xz are unconfirmed.
aliases: [el7, centos7, oraclelinux7]
extends: common/rpm
glibc: 2.17
kernel: 3.10
architectures:
  x86_64: {}
  i686: {}
  aarch64: {kernel: 4.2}
  armv7: {}
  ppc64: {cpu: power7}
  ppc64le: {}
  s390x: {}
releases: {zlib: 1.2.7}
libraries:
  libacl.so.1: [ACL_1.2]
  libattr.so.1: [ATTR_1.2]
  libblkid.so.1: [BLKID_2.23]
  libcom_err.so.2: []
  libcrypt.so.1: [GLIBC_2.0]
  libcrypto.so.10: [libcrypto.so.10, OPENSSL_1.0.2, OPENSSL_1.0.1_EC]
  libcurl.so.4: []
  libffi.so.6: []
  libgcc_s.so.1: [GCC_4.8.0]
  libgssapi_krb5.so.2: [gssapi_krb5_2_MIT]
  libk5crypto.so.3: [k5crypto_3_MIT]
  libkrb5.so.3: [krb5_3_MIT]
  liblz4.so.1: []
  liblzma.so.5: [XZ_5.0, XZ_5.1.2alpha, XZ_5.2.2]
  libmount.so.1: [MOUNT_2.23]
  libncurses.so.5: []
  libncursesw.so.5: []
  libnsl.so.1: []
  libpam.so.0: [LIBPAM_1.0, LIBPAM_EXTENSION_1.1.1, LIBPAM_MODUTIL_1.1.3]
  libpcre.so.1: []
  libselinux.so.1: []
  libssl.so.10: [libssl.so.10, OPENSSL_1.0.2, OPENSSL_1.0.1_EC]
  libstdc++.so.6: [GLIBCXX_3.4.19, CXXABI_1.3.7, CXXABI_TM_1]
  libtinfo.so.5: []
  libuuid.so.1: [UUID_2.20]
  libxml2.so.2: [LIBXML2_2.9.1]
  libz.so.1: [ZLIB_1.2.5.2]
