schema: 1
description: Perl's regular expressions
extends: library
licence: BSD-3-Clause WITH PCRE2-exception
cpe: pcre:pcre2
versions:
  10.46:
    package: pcre2
    suite: trixie
    exclude: [testdata]
library:
  build: cmake
  flags: [-DBUILD_STATIC_LIBS=@STATIC@, -DPCRE2_STATIC_PIC=ON, -DPCRE2_BUILD_PCRE2GREP=OFF, -DPCRE2_BUILD_TESTS=OFF]
  links: [pcre2-posix, pcre2-8]
  proof: proof.c
