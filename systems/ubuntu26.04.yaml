schema: 1
description: Ubuntu 26.04 LTS
source: >-
  The package list of its image in docker-library/repo-info, and canonical/chisel-releases. glibc, zlib and
  GCC's runtimes by mayeut/pep600_compliance.
aliases: [resolute]
extends: common/deb
glibc: 2.43
kernel: 7.0
architectures:
  x86_64: {}
  aarch64: {libraries: {libgcc_s.so.1: [GCC_16.0]}}
  armv7: {}
  ppc64le: {cpu: power9}
  riscv64: {}
  s390x: {cpu: z15}
releases: {zlib1g: 1.3.dfsg+really1.3.1}
libraries:
  libacl.so.1: [ACL_1.2]
  libattr.so.1: [ATTR_1.3]
  libaudit.so.1: []
  libblkid.so.1: [BLKID_2.30, BLKID_2_40]
  libbsd.so.0: [LIBBSD_0.12.0]
  libbz2.so.1.0: []
  libcap-ng.so.0: []
  libcrypt.so.1: [XCRYPT_4.4]
  libcrypto.so.3: [OPENSSL_3.5.0]
  libgcc_s.so.1: [GCC_14.0.0]
  libgcrypt.so.20: [GCRYPT_1.6]
  libgmp.so.10: []
  libgpg-error.so.0: [GPG_ERROR_1.0]
  liblz4.so.1: []
  liblzma.so.5: [XZ_5.8]
  libmd.so.0: [LIBMD_0.1]
  libmount.so.1: [MOUNT_2.34, MOUNT_2_41]
  libncursesw.so.6: []
  libpam.so.0: [LIBPAM_1.4, LIBPAM_EXTENSION_1.1.1, LIBPAM_MODUTIL_1.4.1]
  libpam_misc.so.0: [LIBPAM_MISC_1.0]
  libpcre2-8.so.0: []
  libseccomp.so.2: []
  libselinux.so.1: [LIBSELINUX_3.9]
  libsmartcols.so.1: [SMARTCOLS_2.41]
  libssl.so.3: [OPENSSL_3.5.0]
  libstdc++.so.6: [GLIBCXX_3.4.35, CXXABI_1.3.17, CXXABI_TM_1, CXXABI_FLOAT128]
  libsystemd.so.0: [LIBSYSTEMD_259]
  libtinfo.so.6: []
  libudev.so.1: [LIBUDEV_247]
  libuuid.so.1: [UUID_2.41]
  libxxhash.so.0: []
  libz.so.1: [ZLIB_1.2.12]
  libzstd.so.1: []
