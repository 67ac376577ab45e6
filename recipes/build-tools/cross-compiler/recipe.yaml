schema: 1
description: Debian's C compiler for the target, and the Python that glibc's build needs, laid over the build root
extends: build-tools
packages:
  packages: [gcc-@CROSS_PACKAGE@, python3]
variables:
  CROSS_TRIPLE: "@MULTIARCH@"
  CROSS_PACKAGE: "@CROSS_TRIPLE@"
steps:
  install: {name: Debian's cross compiler}
