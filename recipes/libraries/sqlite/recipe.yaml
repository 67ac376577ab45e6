schema: 1
description: An SQL database in a file
extends: library
licence: blessing
cpe: sqlite:sqlite
versions:
  3.46.1:
    package: sqlite3
    suite: trixie
without_patches:
  02-use-packaged-lempar.c.patch: It makes the parser generator read a file of Debian's package lemon
  30-cross.patch: It builds that package's program for the target, and needs a configure script that Debian makes anew
library:
  build: script
  env: {SQLITE_OPTIONS: "@DEFINES: @"}
  lacks:
    ENABLE_FTS3_TOKENIZER: It lets SQL name an address to call
  links: [sqlite3]
  script: build.sh
  proof: proof.c
  tests: tests.sh
variables:
  # As Debian's build has them.
  WITH: [ALLOW_ROWID_IN_VIEW, ENABLE_COLUMN_METADATA, ENABLE_DBPAGE_VTAB, ENABLE_DBSTAT_VTAB, ENABLE_FTS3_PARENTHESIS,
         ENABLE_LOAD_EXTENSION, ENABLE_STMTVTAB, ENABLE_UNLOCK_NOTIFY, LIKE_DOESNT_MATCH_BLOBS, MAX_SCHEMA_RETRY=25,
         MAX_VARIABLE_NUMBER=250000, SECURE_DELETE, SOUNDEX, STRICT_SUBTYPE, USE_URI]
  DEFINES: "-DSQLITE_@WITH@"
steps:
  install: {root+: [build-tcl]}
  tests: {root+: [build-tcl, {use: test-tcl, at: tcl}, {use: test-zlib, at: zlib}]}
