schema: 1
description: Calls functions whose types are known only at run time
extends: library
licence: MIT
cpe: libffi_project:libffi
versions:
  3.4.8:
    package: libffi
    suite: trixie
library:
  build: script
  links: [ffi]
  script: build.sh
  proof: proof.c
  tests: tests.sh
steps:
  install: {root+: [build-autotools]}
