schema: 1
description: The JPEG format
extends: library
licence: IJG AND BSD-3-Clause AND Zlib
cpe: libjpeg-turbo:libjpeg-turbo
versions:
  2.1.5:
    package: libjpeg-turbo
    suite: trixie
library:
  build: script
  flags: [-DENABLE_SHARED=@SHARED@, -DENABLE_STATIC=@STATIC@]
  lacks:
    the Java binding: It needs a JDK for the target
  links: [turbojpeg, jpeg]
  script: build.sh
  proof: proof.c
  tests: tests.sh
variables:
  LICENCE_FILES: [LICENSE.md, README.ijg]
steps:
  install: {root+: [build-nasm]}
  tests: {root+: [build-nasm]}
