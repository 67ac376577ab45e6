schema: 1
name: glibc2.17-s390x
description: RHEL 7's glibc on big-endian IBM Z, derived from Debian 11's
extends: debian11-s390x.yaml
target:
  glibc: 2.17
sysroot:
  derive_glibc: true
gcc:
  version: 14.2.0
