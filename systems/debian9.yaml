schema: 1
description: Debian 9
source: >-
  The package list of its image in debuerreotype/docker-debian-artifacts. glibc, zlib and GCC's runtimes by
  mayeut/pep600_compliance.
aliases: [stretch]
extends: common/deb
glibc: 2.24
kernel: 4.9
architectures:
  x86_64: {}
  i686: {}
  aarch64: {page_size: 4096}
  armv7: {}
  ppc64le: {}
  s390x: {}
releases: {zlib1g: 1.2.8.dfsg}
libraries:
  libacl.so.1: [ACL_1.2]
  libattr.so.1: [ATTR_1.2]
  libaudit.so.1: []
  libblkid.so.1: [BLKID_2.25]
  libbz2.so.1.0: []
  libcap-ng.so.0: []
  libcom_err.so.2: []
  libcrypt.so.1: [GLIBC_2.0]
  libdb-5.3.so: [DB5_3]
  libgcc_s.so.1: [GCC_4.8.0]
  libgcrypt.so.20: [GCRYPT_1.6]
  libgpg-error.so.0: [GPG_ERROR_1.0]
  liblz4.so.1: []
  liblzma.so.5: [XZ_5.2]
  libmount.so.1: [MOUNT_2.28]
  libncursesw.so.5: [NCURSESW_5.9.20150530]
  libpam.so.0: [LIBPAM_1.0, LIBPAM_EXTENSION_1.1.1, LIBPAM_MODUTIL_1.1.3]
  libpam_misc.so.0: [LIBPAM_MISC_1.0]
  libpcre.so.3: []
  libselinux.so.1: []
  libsmartcols.so.1: [SMARTCOLS_2.29]
  libstdc++.so.6: [GLIBCXX_3.4.22, CXXABI_1.3.10, CXXABI_TM_1, CXXABI_FLOAT128]
  libsystemd.so.0: [LIBSYSTEMD_232]
  libtinfo.so.5: [NCURSES_TINFO_5.9.20150530]
  libudev.so.1: [LIBUDEV_215]
  libuuid.so.1: [UUID_2.20]
  libz.so.1: [ZLIB_1.2.7.1]
