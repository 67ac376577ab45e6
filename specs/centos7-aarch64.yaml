schema: 1
name: centos7-aarch64
description: CentOS 7 on 64-bit ARM
extends: [common/gcc-14.yaml, common/conda-sysroot.yaml, ../images/ci.yaml]
target:
  triple: aarch64-unknown-linux-gnu
  cpu: armv8-a
sysroot:
  packages: [sysroot_linux-aarch64=2.17, kernel-headers_linux-aarch64=4.18.0]
  subdirectory: aarch64-conda-linux-gnu/sysroot
