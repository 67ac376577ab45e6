schema: 1
description: Builds each library with the clock 400 days and 5 hours ahead
extends: library
steps:
  install:
    root+: [build-faketime]
    script: later.sh
    files+: [../../../../recipes/libraries/library/library.sh]
