schema: 1
description: Tcl's source, from which SQLite's tests build their interpreter for the target
licence: TCL
versions:
  8.6.16:
    package: tcl8.6
    suite: trixie
    exclude: [doc, tests, win]
steps:
  install:
    name: tcl for tests
    root: [source]
