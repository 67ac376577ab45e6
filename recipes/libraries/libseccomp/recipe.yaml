schema: 1
description: Makes filters for system calls
extends: library
licence: LGPL-2.1-only
cpe: libseccomp_project:libseccomp
versions:
  2.6.0:
    package: libseccomp
    suite: trixie
library:
  build: autotools
  # The tarball has what gperf would make.
  flags: [GPERF=false]
  links: [seccomp]
  proof: proof.c
  tests: tests.sh
