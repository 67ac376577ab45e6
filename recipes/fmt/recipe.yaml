schema: 1
description: Formats text in C++
extends: library
licence: MIT
cpe: fmt:fmt
versions:
  10.1.1:
    source: {mirror: debian, path: pool/main/f/fmtlib/fmtlib_10.1.1+ds1.orig.tar.gz,
             sha256: 7000f214d2628f04174822f8048c573f1608194408d7931121595a03f1c18a17}
library:
  build: cmake
  flags: [-DFMT_DOC=OFF, -DFMT_TEST=OFF]
  links: [fmt]
  proof: proof.cc
