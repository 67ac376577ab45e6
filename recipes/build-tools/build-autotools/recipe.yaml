schema: 1
description: What makes a configure script, laid over the build root
extends: build-tools
packages:
  packages: [autoconf, automake, libltdl-dev, libtool]
steps:
  install: {name: autotools for builds}
