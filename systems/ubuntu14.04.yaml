schema: 1
description: Ubuntu 14.04 LTS
source: >-
  The package list of its image in tianon/docker-brew-ubuntu-core. glibc, zlib and GCC's runtimes by
  mayeut/pep600_compliance.
aliases: [trusty]
extends: common/deb
glibc: 2.19
kernel: 3.13
architectures:
  x86_64: {}
  i686: {}
  aarch64: {page_size: 4096}
  armv7: {}
  ppc64le: {}
releases: {zlib1g: 1.2.8.dfsg}
libraries:
  libacl.so.1: [ACL_1.2]
  libattr.so.1: [ATTR_1.2]
  libaudit.so.1: []
  libblkid.so.1: [BLKID_2.20]
  libbsd.so.0: [LIBBSD_0.6]
  libbz2.so.1.0: []
  libcap.so.2: []
  libcom_err.so.2: []
  libcrypt.so.1: [GLIBC_2.0]
  libdb-5.3.so: [DB5_3]
  libexpat.so.1: []
  libffi.so.6: []
  libgcc_s.so.1: [GCC_4.8.0]
  libgpg-error.so.0: []
  libgssapi_krb5.so.2: [gssapi_krb5_2_MIT]
  libk5crypto.so.3: [k5crypto_3_MIT]
  libkrb5.so.3: [krb5_3_MIT]
  liblzma.so.5: [XZ_5.0]
  libmount.so.1: [MOUNT_2.20]
  libncurses.so.5: []
  libncursesw.so.5: []
  libp11-kit.so.0: []
  libpam.so.0: [LIBPAM_1.0, LIBPAM_EXTENSION_1.1.1, LIBPAM_MODUTIL_1.1.3]
  libpam_misc.so.0: [LIBPAM_MISC_1.0]
  libpcre.so.3: []
  libreadline.so.6: []
  libselinux.so.1: []
  libsqlite3.so.0: []
  libstdc++.so.6: [GLIBCXX_3.4.19, CXXABI_1.3.7, CXXABI_TM_1]
  libtasn1.so.6: [LIBTASN1_0_3]
  libtinfo.so.5: []
  libudev.so.1: [LIBUDEV_199]
  libuuid.so.1: [UUID_2.20]
  libz.so.1: [ZLIB_1.2.7.1]
