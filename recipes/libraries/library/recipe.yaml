schema: 1
description: One of a spec's libraries, by its own build system. The catalogue's recipes extend it
variables:
  SYSTEM_FLAGS: []
  # "static" or "shared" for a library of the catalogue, and empty for any other.
  LINKAGE: []
  LINKS: []
  LINKS_WITH: []
  MARKED_HEADERS: []
  PROOF_FLAGS: []
  CONTROL_FLOW_FLAGS: []
  LICENCE_FILES: ["COPYING*", "COPYRIGHT*", "Copyright*", "LICEN[CS]E*", "[Ll]icen[cs]e*", "NOTICE*"]
choices:
  LINKAGE:
    static: {SHARED: "OFF", STATIC: "ON"}
    shared: {SHARED: "ON", STATIC: "OFF"}
steps:
  for-host: &for-host
    name: library @NAME@
    script: library.sh
    files: [linkage.sh, common/source.sh]
    root: [build-root, build-tools, build-compiler, {use: source, at: src}]
    arguments: ["@SYSTEM_FLAGS@", "@FLAGS@"]
    environment: &build {BUILD: "@BUILD@", SYSTEM: "@SYSTEM@", SUBDIRECTORY: "@SUBDIRECTORY:@"}
  install: &install
    <<: *for-host
    root+: [{use: toolchain, at: toolchain}]
    launch_from: toolchain
    environment:
      {<<: *build, PREFIX: /toolchain, TARGET: "@TRIPLE@", MULTIARCH: "@MULTIARCH@", FAMILY: "@FAMILY:@",
       LINKAGE: "@LINKAGE@", LINKS: "@LINKS@", LINKS_WITH: "@LINKS_WITH@", CONTROL_FLOW: "@CONTROL_FLOW_FLAGS: @",
       LIBRARY: "@NAME@", MARKED_HEADERS: "@MARKED_HEADERS: @"}
  tests:
    <<: *install
    name: tests of @NAME@
    script: tests.sh
  proof:
    name: proof of @NAME@
    script: proof.sh
    root: [build-root, {use: toolchain, at: opt/moved}]
    arguments: ["@PROOF_FLAGS@", -l@LINKS@]
    environment: {PREFIX: /opt/moved, TARGET: "@TRIPLE@", FAMILY: "@FAMILY:@"}
  licences:
    name: licence of @NAME@
    builtin: select
    root: [source]
    parameters: {include: ["@LICENCE_FILES@"]}
