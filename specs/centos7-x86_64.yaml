schema: 1
name: centos7-x86_64
description: CentOS 7 on x86-64
extends: [common/gcc-14.yaml, common/conda-sysroot.yaml, ../images/ci.yaml]
target:
  triple: x86_64-unknown-linux-gnu
sysroot:
  packages: [sysroot_linux-64=2.17, kernel-headers_linux-64=3.10.0]
  subdirectory: x86_64-conda-linux-gnu/sysroot
