schema: 1
description: An SQL database in a file
extends: library
licence: blessing
cpe: sqlite:sqlite
versions:
  3.46.1:
    source: {mirror: debian, path: pool/main/s/sqlite3/sqlite3_3.46.1.orig.tar.xz,
             sha256: d0cdd2ece271b29e7ce18095745d892517ee26d0f270065b3a25c2e9eb11639c}
    exclude: ["test/*.test", "test/*.db"]
library:
  build: script
  links: [sqlite3]
  script: build.sh
  proof: proof.c
steps:
  install: {root+: [build-tcl]}
