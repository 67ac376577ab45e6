schema: 1
description: Perl's regular expressions
extends: library
licence: BSD-3-Clause WITH PCRE2-exception
cpe: pcre:pcre2
versions:
  10.46:
    source: {mirror: debian, path: pool/main/p/pcre2/pcre2_10.46.orig.tar.gz,
             sha256: 8d28d7f2c3b970c3a4bf3776bcbb5adfc923183ce74bc8df1ebaad8c1985bd07}
    exclude: [testdata]
library:
  build: cmake
  flags: [-DBUILD_STATIC_LIBS=@STATIC@, -DPCRE2_STATIC_PIC=ON, -DPCRE2_BUILD_PCRE2GREP=OFF, -DPCRE2_BUILD_TESTS=OFF]
  links: [pcre2-posix, pcre2-8]
  proof: proof.c
