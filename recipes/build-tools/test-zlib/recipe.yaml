schema: 1
description: zlib's source, which the tests of libdeflate and SQLite use
licence: Zlib
versions:
  1.3.1:
    package: zlib
    suite: trixie
steps:
  install:
    name: zlib for tests
    root: [source]
