schema: 1
description: Perl's regular expressions
extends: library
licence: BSD-3-Clause WITH PCRE2-exception
cpe: pcre:pcre2
versions:
  10.46:
    package: pcre2
    suite: trixie
library:
  build: cmake
  flags: [-DBUILD_STATIC_LIBS=@STATIC@, -DPCRE2_STATIC_PIC=ON, -DPCRE2_BUILD_PCRE2GREP=OFF, -DPCRE2_BUILD_TESTS=OFF,
          -DPCRE2_SUPPORT_JIT=ON, -DPCRE2_BUILD_PCRE2_16=ON, -DPCRE2_BUILD_PCRE2_32=ON]
  links: [pcre2-posix, pcre2-8, pcre2-16, pcre2-32]
  proof: proof.c
  tests: tests.sh
