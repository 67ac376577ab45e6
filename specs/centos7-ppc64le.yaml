schema: 1
name: centos7-ppc64le
description: CentOS 7 on little-endian POWER8
extends: [common/conda-sysroot.yaml, ../images/ci.yaml]
target:
  triple: powerpc64le-unknown-linux-gnu
sysroot:
  packages: [sysroot_linux-ppc64le=2.17, kernel-headers_linux-ppc64le=3.10.0]
  subdirectory: powerpc64le-conda-linux-gnu/sysroot
gcc:
  provider: prebuilt
  bundle: true
  version: 13.4.0
  languages: [c, c++, fortran, lto]
