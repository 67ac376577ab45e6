schema: 1
description: Boost's headers, and its most used libraries
extends: library
licence: BSL-1.0
cpe: boost:boost
versions:
  1.88.0:
    package: boost1.88
    suite: trixie
    exclude: [doc, "libs/*/doc", "libs/*/test", "libs/*/example", "libs/*/*/doc", "libs/*/*/test"]
library:
  build: script
  # A spec's flags add to these.
  flags: ["--with-@COMPILED@"]
  links: [boost_filesystem, boost_json, boost_program_options, boost_thread, boost_chrono, boost_container,
          boost_atomic]
  script: build.sh
  proof: proof.cc
variables:
  COMPILED: [filesystem, json, program_options, thread, chrono, container, atomic]
