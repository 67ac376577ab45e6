schema: 1
description: Debian 11
source: >-
  What 'audit --describe' finds in the amd64 packages of its image: those that
  debuerreotype/docker-debian-artifacts lists
aliases: [bullseye]
extends: common/deb
glibc: 2.31
kernel: 5.10
architectures:
  x86_64: {}
  i686: {}
  aarch64: {page_size: 4096}
  armv5: {}
  armv7: {}
  ppc64le: {}
  s390x: {}
releases: {zlib1g: 1.2.11.dfsg}
libraries:
  libacl.so.1: [ACL_1.2]
  libapt-pkg.so.6.0: [APTPKG_6.0]
  libattr.so.1: [ATTR_1.3]
  libaudit.so.1: []
  libblkid.so.1: [BLKID_2.30, BLKID_2_36]
  libbz2.so.1.0: []
  libcap-ng.so.0: []
  libcom_err.so.2: []
  libcrypt.so.1: [GLIBC_2.2.5, XCRYPT_4.4]
  libcrypto.so.1.1: [OPENSSL_1_1_1h]
  libdb-5.3.so: [DB5_3]
  libdebconfclient.so.0: []
  libe2p.so.2: []
  libext2fs.so.2: []
  libffi.so.7: [LIBFFI_BASE_7.1, LIBFFI_CLOSURE_7.0, LIBFFI_COMPLEX_7.0, LIBFFI_GO_CLOSURE_7.0]
  libgcc_s.so.1: [GCC_7.0.0]
  libgcrypt.so.20: [GCRYPT_1.6]
  libgmp.so.10: []
  libgnutls.so.30: [GNUTLS_3_4, GNUTLS_3_6_14, GNUTLS_3_7_0, GNUTLS_FIPS140_3_4, GNUTLS_PRIVATE_3_4]
  libgpg-error.so.0: [GPG_ERROR_1.0]
  libgssapi_krb5.so.2: [HIDDEN, gssapi_krb5_2_MIT]
  libhogweed.so.6: [HOGWEED_6, HOGWEED_INTERNAL_6_4]
  libidn2.so.0: [IDN2_2.1.0]
  libk5crypto.so.3: [HIDDEN, k5crypto_3_MIT]
  libkeyutils.so.1: [KEYUTILS_1.9]
  libkrb5.so.3: [HIDDEN, krb5_3_MIT]
  libkrb5support.so.0: [HIDDEN, krb5support_0_MIT]
  liblz4.so.1: []
  liblzma.so.5: [XZ_5.2]
  libmount.so.1: [MOUNT_2.34, MOUNT_2_35]
  libnettle.so.8: [NETTLE_8, NETTLE_INTERNAL_8_4]
  libnsl.so.1: [GLIBC_2.2.5]
  libnsl.so.2: [LIBNSL_1.0.2]
  libp11-kit.so.0: [LIBP11_KIT_1.0]
  libpam.so.0: [LIBPAM_1.4, LIBPAM_EXTENSION_1.1.1, LIBPAM_MODUTIL_1.3.2]
  libpam_misc.so.0: [LIBPAM_MISC_1.0]
  libpamc.so.0: [LIBPAMC_1.0]
  libpcre.so.3: []
  libpcre2-8.so.0: []
  libpcreposix.so.3: []
  libseccomp.so.2: []
  libselinux.so.1: [LIBSELINUX_1.0]
  libsemanage.so.1: [LIBSEMANAGE_1.1]
  libsepol.so.1: [LIBSEPOL_3.0]
  libsmartcols.so.1: [SMARTCOLS_2.35]
  libss.so.2: []
  libssl.so.1.1: [OPENSSL_1_1_1a]
  libstdc++.so.6: [CXXABI_1.3.12, CXXABI_FLOAT128, CXXABI_TM_1, GLIBCXX_3.4.28]
  libsystemd.so.0: [LIBSYSTEMD_247]
  libtasn1.so.6: [LIBTASN1_0_3, LIBTASN1_4_16_0]
  libtic.so.6: [NCURSES6_TIC_6.1.20171230, NCURSES6_TINFO_6.2.current, NCURSESW6_6.2.20200212]
  libtinfo.so.6: [NCURSES6_TIC_6.1.20171230, NCURSES6_TINFO_6.2.current, NCURSESW6_6.2.20200212]
  libtirpc.so.3: [TIRPC_0.3.3]
  libudev.so.1: [LIBUDEV_247]
  libunistring.so.2: []
  libuuid.so.1: [UUID_2.36]
  libxxhash.so.0: []
  libz.so.1: [ZLIB_1.2.9]
  libzstd.so.1: []
