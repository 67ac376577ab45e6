schema: 1
description: Makes filters for system calls
extends: library
licence: LGPL-2.1-only
cpe: libseccomp_project:libseccomp
versions:
  2.6.0:
    source: {mirror: debian, path: pool/main/libs/libseccomp/libseccomp_2.6.0.orig.tar.gz,
             sha256: 83b6085232d1588c379dc9b9cae47bb37407cf262e6e74993c61ba72d2a784dc}
library:
  build: autotools
  # The tarball has what gperf would make.
  flags: [GPERF=false]
  links: [seccomp]
  proof: proof.c
