schema: 1
description: Debian 13
source: >-
  What 'audit --describe' finds in the amd64 packages of its image: apt, and those of the priority required
aliases: [trixie]
extends: common/deb
glibc: 2.41
kernel: 6.12
architectures:
  x86_64: {}
  i686: {cpu: pentium4}
  aarch64: {page_size: 16384}
  armv5: {}
  armv7: {}
  ppc64le: {}
  riscv64: {}
  s390x: {}
releases: {zlib1g: 1.3.dfsg+really1.3.1}
libraries:
  libacl.so.1: [ACL_1.2]
  libapt-pkg.so.7.0: [APTPKG_7.0]
  libattr.so.1: [ATTR_1.3]
  libaudit.so.1: []
  libblkid.so.1: [BLKID_2.30, BLKID_2_40]
  libbsd.so.0: [LIBBSD_0.12.0]
  libbz2.so.1.0: []
  libcap-ng.so.0: []
  libcap.so.2: []
  libcrypt.so.1: [GLIBC_2.2.5, XCRYPT_4.4]
  libcrypto.so.3: [OPENSSL_3.5.0]
  libdb-5.3.so: [DB5_3]
  libdebconfclient.so.0: []
  libdrop_ambient.so.0: []
  libgcc_s.so.1: [GCC_14.0.0]
  libgmp.so.10: []
  libhogweed.so.6: [HOGWEED_6, HOGWEED_INTERNAL_6_10]
  liblastlog2.so.2: [LIBLASTLOG2_2_40]
  liblz4.so.1: []
  liblzma.so.5: [XZ_5.8]
  libmd.so.0: [LIBMD_0.1]
  libmount.so.1: [MOUNT_2.34, MOUNT_2_41]
  libnettle.so.8: [NETTLE_8, NETTLE_INTERNAL_8_10]
  libnsl.so.1: [GLIBC_2.2.5]
  libpam.so.0: [LIBPAM_1.4, LIBPAM_EXTENSION_1.1.1, LIBPAM_MODUTIL_1.4.1]
  libpam_misc.so.0: [LIBPAM_MISC_1.0]
  libpamc.so.0: [LIBPAMC_1.0]
  libpcre2-8.so.0: []
  libpsx.so.2: []
  libseccomp.so.2: []
  libselinux.so.1: [LIBSELINUX_3.8]
  libsemanage.so.2: [LIBSEMANAGE_3.4]
  libsepol.so.2: [LIBSEPOL_3.6]
  libsmartcols.so.1: [SMARTCOLS_2.41]
  libsqlite3.so.0: []
  libssl.so.3: [OPENSSL_3.5.0]
  libstdc++.so.6: [CXXABI_1.3.15, CXXABI_FLOAT128, CXXABI_TM_1, GLIBCXX_3.4.33]
  libsystemd.so.0: [LIBSYSTEMD_257]
  libtic.so.6: [NCURSES6_TIC_6.1.20171230, NCURSES6_TINFO_6.5.20240427, NCURSESW6_6.2.20200212]
  libtinfo.so.6: [NCURSES6_TIC_6.1.20171230, NCURSES6_TINFO_6.5.20240427, NCURSESW6_6.2.20200212]
  libudev.so.1: [LIBUDEV_247]
  libuuid.so.1: [UUID_2.41]
  libxxhash.so.0: []
  libz.so.1: [ZLIB_1.2.12]
  libzstd.so.1: []
