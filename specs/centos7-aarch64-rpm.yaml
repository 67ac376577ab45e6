schema: 1
name: centos7-aarch64-rpm
description: CentOS 7 on 64-bit ARM, from its own RPMs
extends: [common/gcc-14.yaml, common/distribution-sysroot.yaml, ../images/ci.yaml]
target:
  triple: aarch64-unknown-linux-gnu
  cpu: armv8-a
  glibc: 2.17
sysroot:
  repositories:
    - type: rpm
      mirror: centos-vault
      path: altarch/7.9.2009/os/aarch64
      archived: true
      key:
        - mirror: centos-vault
          path: altarch/7.9.2009/os/aarch64/RPM-GPG-KEY-CentOS-7-aarch64
          fingerprint: EF8F3CA66EFDF32B36CDADF76C7CB6EF305D49D6
        - mirror: centos-vault
          path: altarch/7.9.2009/os/aarch64/RPM-GPG-KEY-CentOS-7
          fingerprint: 6341AB2753D78A78A7C27BB124C6A8A7F4A80EB5
  packages: [glibc-devel, glibc-static, libgcc]
