schema: 1
name: centos7-aarch64-prebuilt
description: CentOS 7 on 64-bit ARM, with no compiler to build
extends: centos7-aarch64.yaml
binutils: null
gcc:
  provider: prebuilt
  version: 15.2.0
  configure: null
