schema: 1
description: What the libraries' own tests are written with, laid over the build root
extends: build-tools
packages:
  packages: [bzip2, catch2, googletest]
steps:
  install: {name: frameworks for tests}
