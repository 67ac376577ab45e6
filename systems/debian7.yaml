schema: 1
description: Debian 7
source: >-
  The package list of its image in debuerreotype/docker-debian-artifacts. glibc, zlib and GCC's runtimes by
  mayeut/pep600_compliance.
aliases: [wheezy]
extends: common/deb
glibc: 2.13
kernel: 3.2
architectures:
  x86_64: {}
  i686: {}
  armv7: {}
  s390x: {}
releases: {zlib1g: 1.2.7.dfsg}
libraries:
  libacl.so.1: [ACL_1.2]
  libattr.so.1: [ATTR_1.2]
  libblkid.so.1: [BLKID_2.20]
  libbz2.so.1.0: []
  libcom_err.so.2: []
  libcrypt.so.1: [GLIBC_2.0]
  libgcc_s.so.1: [GCC_4.7.0]
  liblzma.so.5: [XZ_5.0]
  libmount.so.1: [MOUNT_2.20]
  libncurses.so.5: []
  libpam.so.0: [LIBPAM_1.0, LIBPAM_EXTENSION_1.1.1, LIBPAM_MODUTIL_1.1.3]
  libpam_misc.so.0: [LIBPAM_MISC_1.0]
  libreadline.so.6: []
  libselinux.so.1: []
  libstdc++.so.6: [GLIBCXX_3.4.17, CXXABI_1.3.6, CXXABI_TM_1]
  libtinfo.so.5: []
  libuuid.so.1: [UUID_2.20]
  libz.so.1: [ZLIB_1.2.5.2]
