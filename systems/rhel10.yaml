schema: 1
description: Red Hat Enterprise Linux 10 and its rebuilds
source: >-
  The packages of the image of Oracle Linux 10 in docker-library/repo-info, with the OpenSSL of 10.0. glibc,
  zlib and GCC's runtimes by mayeut/pep600_compliance. The releases of xz and libselinux are unconfirmed.
aliases: [el10, centos10, oraclelinux10, almalinux10, rocky10, ubi10]
extends: common/rpm
glibc: 2.39
kernel: 6.12
architectures:
  x86_64: {cpu: x86-64-v3}
  aarch64: {}
  ppc64le: {cpu: power9}
  s390x: {cpu: z14}
releases: {zlib: 1.3.1}
libraries:
  libacl.so.1: [ACL_1.2]
  libattr.so.1: [ATTR_1.3]
  libblkid.so.1: [BLKID_2.30, BLKID_2_40]
  libcom_err.so.2: []
  libcrypt.so.2: [XCRYPT_4.4]
  libcrypto.so.3: [OPENSSL_3.2.0]
  libcurl.so.4: []
  libgcc_s.so.1: [GCC_14.0.0]
  libgssapi_krb5.so.2: [gssapi_krb5_2_MIT]
  libk5crypto.so.3: [k5crypto_3_MIT]
  libkrb5.so.3: [krb5_3_MIT]
  liblz4.so.1: []
  liblzma.so.5: [XZ_5.6.0]
  libmount.so.1: [MOUNT_2.34, MOUNT_2_40]
  libncurses.so.6: []
  libncursesw.so.6: []
  libselinux.so.1: [LIBSELINUX_3.8]
  libssl.so.3: [OPENSSL_3.2.0]
  libstdc++.so.6: [GLIBCXX_3.4.33, CXXABI_1.3.15, CXXABI_TM_1, CXXABI_FLOAT128]
  libtinfo.so.6: []
  libuuid.so.1: [UUID_2.40]
  libz.so.1: [ZLIB_1.2.12]
  libzstd.so.1: []
