schema: 1
description: One of a spec's libraries, by its own build system
variables:
  SYSTEM_FLAGS: []
steps:
  for-host: &for-host
    name: library @NAME@
    script: library.sh
    files: [../common/source.sh]
    root: [build-root, build-tools, build-compiler, {use: source, at: src}]
    arguments: ["@SYSTEM_FLAGS@", "@FLAGS@"]
    environment: {BUILD: "@BUILD@", SYSTEM: "@SYSTEM@", SUBDIRECTORY: "@SUBDIRECTORY:@"}
  install:
    <<: *for-host
    root+: [{use: toolchain, at: toolchain}]
    launch_from: toolchain
    environment:
      {BUILD: "@BUILD@", SYSTEM: "@SYSTEM@", SUBDIRECTORY: "@SUBDIRECTORY:@", PREFIX: /toolchain, TARGET: "@TRIPLE@",
       MULTIARCH: "@MULTIARCH@", FAMILY: "@FAMILY:@"}
