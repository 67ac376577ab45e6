schema: 1
description: Boost's headers, and its most used libraries
extends: library
licence: BSL-1.0
cpe: boost:boost
versions:
  1.88.0:
    package: boost1.88
    suite: trixie
    # Only the tests of what is compiled stay, with a few others that these patterns cannot tell from them.
    exclude: [doc, "libs/*/doc", "libs/*/example", "libs/*/*/doc", "libs/*/*/test", "libs/[!acfjpt]*/test",
              "libs/[acfjpt][!hiorst]*/test"]
library:
  build: script
  # A spec's flags add to these.
  flags: ["--with-@COMPILED@"]
  marked_headers: [boost/config.hpp, "boost/*/config.hpp", "boost/*/detail/config.hpp"]
  lacks:
    the other compiled libraries: "They take long to build: add each with 'flags: [--with-NAME]'"
  links: [boost_filesystem, boost_json, boost_program_options, boost_thread, boost_chrono, boost_container,
          boost_atomic]
  script: build.sh
  proof: proof.cc
  tests: tests.sh
variables:
  COMPILED: [filesystem, json, program_options, thread, chrono, container, atomic]
