schema: 1
name: centos7-x86_64-prebuilt
description: CentOS 7 on x86-64, for C and C++, with no compiler to build
extends: centos7-x86_64.yaml
binutils: null
gcc:
  provider: prebuilt
  version: 15.2.0
  configure: null
  languages: [c, c++, lto]
