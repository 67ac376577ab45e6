schema: 1
description: A clock that can be set, laid over the build root
extends: build-tools
packages:
  packages: [libfaketime]
steps:
  install: {name: faketime for builds}
