schema: 1
description: An assembler for x86, laid over the build root
extends: build-tools
packages:
  packages: [nasm]
steps:
  install: {name: nasm for builds}
