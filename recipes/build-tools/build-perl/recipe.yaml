schema: 1
description: Perl with its modules, laid over the build root
extends: build-tools
packages:
  packages: [perl]
steps:
  install: {name: perl for builds}
