schema: 1
description: Debian 12
source: >-
  What 'audit --describe' finds in the amd64 packages of its image: those that
  debuerreotype/docker-debian-artifacts lists
aliases: [bookworm]
extends: common/deb
glibc: 2.36
kernel: 6.1
architectures:
  x86_64: {}
  i686: {}
  aarch64: {page_size: 4096}
  armv5: {}
  armv7: {}
  ppc64le: {}
  s390x: {}
releases: {zlib1g: 1.2.13.dfsg}
libraries:
  libacl.so.1: [ACL_1.2]
  libapt-pkg.so.6.0: [APTPKG_6.0]
  libattr.so.1: [ATTR_1.3]
  libaudit.so.1: []
  libblkid.so.1: [BLKID_2.30, BLKID_2_37]
  libbz2.so.1.0: []
  libcap-ng.so.0: []
  libcap.so.2: []
  libcom_err.so.2: []
  libcrypt.so.1: [GLIBC_2.2.5, XCRYPT_4.4]
  libdb-5.3.so: [DB5_3]
  libdebconfclient.so.0: []
  libdrop_ambient.so.0: []
  libe2p.so.2: []
  libext2fs.so.2: []
  libffi.so.8: [LIBFFI_BASE_8.0, LIBFFI_CLOSURE_8.0, LIBFFI_COMPLEX_8.0, LIBFFI_GO_CLOSURE_8.0]
  libgcc_s.so.1: [GCC_12.0.0]
  libgcrypt.so.20: [GCRYPT_1.6]
  libgmp.so.10: []
  libgnutls.so.30: [GNUTLS_3_4, GNUTLS_3_6_14, GNUTLS_3_7_7, GNUTLS_FIPS140_3_4, GNUTLS_PRIVATE_3_4]
  libgpg-error.so.0: [GPG_ERROR_1.0]
  libhogweed.so.6: [HOGWEED_6, HOGWEED_INTERNAL_6_6]
  libidn2.so.0: [IDN2_2.1.0]
  liblz4.so.1: []
  liblzma.so.5: [XZ_5.4]
  libmd.so.0: [LIBMD_0.0]
  libmount.so.1: [MOUNT_2.34, MOUNT_2_38]
  libnettle.so.8: [NETTLE_8, NETTLE_INTERNAL_8_6]
  libnsl.so.1: [GLIBC_2.2.5]
  libp11-kit.so.0: [LIBP11_KIT_1.0]
  libpam.so.0: [LIBPAM_1.4, LIBPAM_EXTENSION_1.1.1, LIBPAM_MODUTIL_1.4.1]
  libpam_misc.so.0: [LIBPAM_MISC_1.0]
  libpamc.so.0: [LIBPAMC_1.0]
  libpcre2-8.so.0: []
  libpsx.so.2: []
  libseccomp.so.2: []
  libselinux.so.1: [LIBSELINUX_3.4]
  libsemanage.so.2: [LIBSEMANAGE_3.4]
  libsepol.so.2: [LIBSEPOL_3.4]
  libsmartcols.so.1: [SMARTCOLS_2.38]
  libss.so.2: []
  libstdc++.so.6: [CXXABI_1.3.13, CXXABI_FLOAT128, CXXABI_TM_1, GLIBCXX_3.4.30]
  libsystemd.so.0: [LIBSYSTEMD_252]
  libtasn1.so.6: [LIBTASN1_0_3, LIBTASN1_4_16_0]
  libtic.so.6: [NCURSES6_TIC_6.1.20171230, NCURSES6_TINFO_6.2.20211010, NCURSESW6_6.2.20200212]
  libtinfo.so.6: [NCURSES6_TIC_6.1.20171230, NCURSES6_TINFO_6.2.20211010, NCURSESW6_6.2.20200212]
  libudev.so.1: [LIBUDEV_247]
  libunistring.so.2: []
  libuuid.so.1: [UUID_2.36]
  libxxhash.so.0: []
  libz.so.1: [ZLIB_1.2.12]
  libzstd.so.1: []
