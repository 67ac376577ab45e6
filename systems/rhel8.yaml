schema: 1
description: Red Hat Enterprise Linux 8 and its rebuilds
source: >-
  The lists of files and packages of the image of Rocky Linux 8.6 in rocky-linux/sig-cloud-instance-images.
  glibc, zlib and GCC's runtimes by mayeut/pep600_compliance.
aliases: [el8, centos8, oraclelinux8, almalinux8, rocky8, ubi8]
extends: common/rpm
glibc: 2.28
kernel: 4.18
architectures:
  x86_64: {}
  i686: {cpu: pentium4}
  aarch64: {}
  ppc64le: {}
  s390x: {cpu: z13}
releases: {zlib: 1.2.11}
libraries:
  libacl.so.1: [ACL_1.2]
  libattr.so.1: [ATTR_1.3]
  libaudit.so.1: []
  libblkid.so.1: [BLKID_2.30, BLKID_2_31]
  libcap-ng.so.0: []
  libcom_err.so.2: []
  libcrypt.so.1: [XCRYPT_2.0]
  libcrypto.so.1.1: [OPENSSL_1_1_1h]
  libcurl.so.4: []
  libexpat.so.1: []
  libffi.so.6: []
  libgcc_s.so.1: [GCC_7.0.0]
  libgcrypt.so.20: [GCRYPT_1.6]
  libgmp.so.10: []
  libgnutls.so.30: [GNUTLS_3_4, GNUTLS_3_6_14, GNUTLS_FIPS140_3_4]
  libgssapi_krb5.so.2: [gssapi_krb5_2_MIT]
  libk5crypto.so.3: [k5crypto_3_MIT]
  libkrb5.so.3: [krb5_3_MIT]
  liblz4.so.1: []
  liblzma.so.5: [XZ_5.2, XZ_5.2.2]
  libmount.so.1: [MOUNT_2.30]
  libncurses.so.6: []
  libncursesw.so.6: []
  libpam.so.0: [LIBPAM_1.0, LIBPAM_EXTENSION_1.1.1, LIBPAM_MODUTIL_1.1.9]
  libpcre.so.1: []
  libpcre2-8.so.0: []
  libreadline.so.7: []
  libseccomp.so.2: []
  libselinux.so.1: []
  libsqlite3.so.0: []
  libssl.so.1.1: [OPENSSL_1_1_1a]
  libstdc++.so.6: [GLIBCXX_3.4.25, CXXABI_1.3.11, CXXABI_TM_1, CXXABI_FLOAT128]
  libsystemd.so.0: [LIBSYSTEMD_239]
  libtinfo.so.6: []
  libudev.so.1: [LIBUDEV_215]
  libuuid.so.1: [UUID_2.31]
  libxml2.so.2: [LIBXML2_2.9.1]
  libz.so.1: [ZLIB_1.2.9]
  libzstd.so.1: []
