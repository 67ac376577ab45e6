schema: 1
description: Red Hat Enterprise Linux 9 and its rebuilds
source: >-
  The lists of files and packages of the image of Rocky Linux 9.0 in rocky-linux/sig-cloud-instance-images.
  glibc, zlib and GCC's runtimes by mayeut/pep600_compliance.
aliases: [el9, centos9, oraclelinux9, almalinux9, rocky9, ubi9]
extends: common/rpm
glibc: 2.34
kernel: 5.14
architectures:
  x86_64: {cpu: x86-64-v2}
  i686: {cpu: pentium4}
  aarch64: {}
  ppc64le: {cpu: power9}
  s390x: {cpu: z14}
releases: {zlib: 1.2.11}
libraries:
  libacl.so.1: [ACL_1.2]
  libattr.so.1: [ATTR_1.3]
  libaudit.so.1: []
  libblkid.so.1: [BLKID_2.30, BLKID_2_37]
  libcap-ng.so.0: []
  libcom_err.so.2: []
  libcrypt.so.2: [XCRYPT_4.4]
  libcrypto.so.3: [OPENSSL_3.0.1]
  libcurl.so.4: []
  libexpat.so.1: []
  libffi.so.8: [LIBFFI_BASE_8.0, LIBFFI_CLOSURE_8.0, LIBFFI_COMPLEX_8.0, LIBFFI_GO_CLOSURE_8.0]
  libgcc_s.so.1: [GCC_11.0]
  libgcrypt.so.20: [GCRYPT_1.6]
  libgmp.so.10: []
  libgnutls.so.30: [GNUTLS_3_4, GNUTLS_3_6_14, GNUTLS_3_7_3, GNUTLS_FIPS140_3_4]
  libgssapi_krb5.so.2: [gssapi_krb5_2_MIT]
  libk5crypto.so.3: [k5crypto_3_MIT]
  libkrb5.so.3: [krb5_3_MIT]
  liblz4.so.1: []
  liblzma.so.5: [XZ_5.2, XZ_5.2.2]
  libmount.so.1: [MOUNT_2.34, MOUNT_2_37]
  libncurses.so.6: []
  libncursesw.so.6: []
  libpam.so.0: [LIBPAM_1.4, LIBPAM_EXTENSION_1.1.1, LIBPAM_MODUTIL_1.4.1]
  libpcre.so.1: []
  libpcre2-8.so.0: []
  libreadline.so.8: []
  libseccomp.so.2: []
  libselinux.so.1: [LIBSELINUX_1.0]
  libsqlite3.so.0: []
  libssl.so.3: [OPENSSL_3.0.0]
  libstdc++.so.6: [GLIBCXX_3.4.29, CXXABI_1.3.13, CXXABI_TM_1, CXXABI_FLOAT128]
  libsystemd.so.0: [LIBSYSTEMD_250]
  libtinfo.so.6: []
  libudev.so.1: [LIBUDEV_247]
  libuuid.so.1: [UUID_2.36]
  libxml2.so.2: [LIBXML2_2.9.11]
  libz.so.1: [ZLIB_1.2.9]
  libzstd.so.1: []
