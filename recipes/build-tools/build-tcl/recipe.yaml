schema: 1
description: tclsh, laid over the build root
extends: build-tools
packages:
  packages: [tcl8.6]
steps:
  install: {name: tcl for builds}
