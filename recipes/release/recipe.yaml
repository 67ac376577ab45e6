schema: 1
description: What release.bundle and release.split_debug do to the collected files
steps:
  install:
    name: finish the release
    script: finish.sh
    root: [build-root, toolchain, {use: collected, at: collected, ships: true}]
    arguments: ["@PROVIDED@"]
    environment:
      {TARGET: "@TRIPLE@", MULTIARCH: "@MULTIARCH@", ELF_MACHINE: "@ELF_MACHINE@", BUNDLE: "@BUNDLE@",
       SPLIT_DEBUG: "@SPLIT_DEBUG@", SHARED_RUNTIMES: "@SHARED_RUNTIMES@"}
