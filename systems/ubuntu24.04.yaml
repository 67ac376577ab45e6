schema: 1
description: Ubuntu 24.04 LTS
source: >-
  What apt and its Essential packages need, by canonical/chisel-releases. glibc, zlib and GCC's runtimes by
  mayeut/pep600_compliance. OpenSSL and util-linux by docker-library/repo-info. The releases of the rest are
  unconfirmed.
aliases: [noble]
extends: common/deb
glibc: 2.39
kernel: 6.8
architectures:
  x86_64: {}
  aarch64: {}
  armv7: {}
  ppc64le: {cpu: power9}
  riscv64: {}
  s390x: {cpu: z13}
releases: {zlib1g: 1.3.dfsg}
libraries:
  libacl.so.1: [ACL_1.2]
  libattr.so.1: [ATTR_1.3]
  libaudit.so.1: []
  libblkid.so.1: [BLKID_2.30, BLKID_2_39]
  libbz2.so.1.0: []
  libcap-ng.so.0: []
  libcap.so.2: []
  libcrypt.so.1: [XCRYPT_4.4]
  libcrypto.so.3: [OPENSSL_3.0.9]
  libffi.so.8: [LIBFFI_BASE_8.0, LIBFFI_CLOSURE_8.0, LIBFFI_COMPLEX_8.0, LIBFFI_GO_CLOSURE_8.0]
  libgcc_s.so.1: [GCC_14.0.0]
  libgcrypt.so.20: [GCRYPT_1.6]
  libgmp.so.10: []
  libgnutls.so.30: [GNUTLS_3_4, GNUTLS_3_6_14, GNUTLS_3_7_7, GNUTLS_3_8_2, GNUTLS_FIPS140_3_4]
  libgpg-error.so.0: [GPG_ERROR_1.0]
  libidn2.so.0: [IDN2_2.3.5]
  liblz4.so.1: []
  liblzma.so.5: [XZ_5.4]
  libmd.so.0: [LIBMD_0.1]
  libmount.so.1: [MOUNT_2.34, MOUNT_2_39]
  libncursesw.so.6: [NCURSESW6_6.2.20200212]
  libnettle.so.8: [NETTLE_8]
  libp11-kit.so.0: [LIBP11_KIT_1.0]
  libpam.so.0: [LIBPAM_1.4, LIBPAM_EXTENSION_1.1.1, LIBPAM_MODUTIL_1.4.1]
  libpam_misc.so.0: [LIBPAM_MISC_1.0]
  libpcre2-8.so.0: []
  libseccomp.so.2: []
  libselinux.so.1: [LIBSELINUX_3.5]
  libsmartcols.so.1: [SMARTCOLS_2.39]
  libssl.so.3: [OPENSSL_3.0.0]
  libstdc++.so.6: [GLIBCXX_3.4.33, CXXABI_1.3.15, CXXABI_TM_1, CXXABI_FLOAT128]
  libsystemd.so.0: [LIBSYSTEMD_255]
  libtasn1.so.6: [LIBTASN1_0_3, LIBTASN1_4_16_0]
  libtinfo.so.6: [NCURSES6_TINFO_6.2.20211010]
  libudev.so.1: [LIBUDEV_247]
  libunistring.so.5: []
  libuuid.so.1: [UUID_2.36]
  libxxhash.so.0: []
  libz.so.1: [ZLIB_1.2.12]
  libzstd.so.1: []
