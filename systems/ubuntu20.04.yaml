schema: 1
description: Ubuntu 20.04 LTS
source: >-
  The package list of its image in tianon/docker-brew-ubuntu-core. glibc, zlib and GCC's runtimes by
  mayeut/pep600_compliance.
aliases: [focal]
extends: common/deb
glibc: 2.31
kernel: 5.4
architectures:
  x86_64: {}
  aarch64: {}
  armv7: {}
  ppc64le: {}
  riscv64: {}
  s390x: {cpu: z13}
releases: {zlib1g: 1.2.11.dfsg}
libraries:
  libacl.so.1: [ACL_1.2]
  libattr.so.1: [ATTR_1.3]
  libaudit.so.1: []
  libblkid.so.1: [BLKID_2.30, BLKID_2_31]
  libbz2.so.1.0: []
  libcap-ng.so.0: []
  libcom_err.so.2: []
  libcrypt.so.1: [XCRYPT_4.4]
  libdb-5.3.so: [DB5_3]
  libffi.so.7: [LIBFFI_BASE_7.1, LIBFFI_CLOSURE_7.0, LIBFFI_COMPLEX_7.0, LIBFFI_GO_CLOSURE_7.0]
  libgcc_s.so.1: [GCC_7.0.0]
  libgcrypt.so.20: [GCRYPT_1.6]
  libgmp.so.10: []
  libgnutls.so.30: [GNUTLS_3_4, GNUTLS_3_6_13, GNUTLS_FIPS140_3_4]
  libgpg-error.so.0: [GPG_ERROR_1.0]
  libidn2.so.0: [IDN2_2.1.0]
  liblz4.so.1: []
  liblzma.so.5: [XZ_5.2]
  libmount.so.1: [MOUNT_2.34]
  libncurses.so.6: [NCURSES6_6.2.20200212]
  libncursesw.so.6: [NCURSESW6_6.2.20200212]
  libnettle.so.7: [NETTLE_7]
  libp11-kit.so.0: [LIBP11_KIT_1.0]
  libpam.so.0: [LIBPAM_1.0, LIBPAM_EXTENSION_1.1.1, LIBPAM_MODUTIL_1.1.9]
  libpam_misc.so.0: [LIBPAM_MISC_1.0]
  libpcre.so.3: []
  libpcre2-8.so.0: []
  libseccomp.so.2: []
  libselinux.so.1: []
  libsmartcols.so.1: [SMARTCOLS_2.34]
  libstdc++.so.6: [GLIBCXX_3.4.28, CXXABI_1.3.12, CXXABI_TM_1, CXXABI_FLOAT128]
  libsystemd.so.0: [LIBSYSTEMD_245]
  libtasn1.so.6: [LIBTASN1_0_3, LIBTASN1_4_16_0]
  libtinfo.so.6: [NCURSES6_TINFO_6.2.20200212]
  libudev.so.1: [LIBUDEV_215]
  libunistring.so.2: []
  libuuid.so.1: [UUID_2.31]
  libz.so.1: [ZLIB_1.2.9]
  libzstd.so.1: []
