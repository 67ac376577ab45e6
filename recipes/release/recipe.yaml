schema: 1
description: What happens to the collected files
steps:
  # For release.bundle and release.split_debug.
  install:
    name: finish the release
    script: finish.sh
    files: [linked-files.sh]
    root: [build-root, toolchain, {use: collected, at: collected, ships: true}]
    arguments: ["@PROVIDED@"]
    environment:
      {TARGET: "@TRIPLE@", MULTIARCH: "@MULTIARCH@", ELF_MACHINE: "@ELF_MACHINE@", BUNDLE: "@BUNDLE@",
       SPLIT_DEBUG: "@SPLIT_DEBUG@", SHARED_RUNTIMES: "@SHARED_RUNTIMES@"}
  runtimes:
    name: runtimes for @WHAT@
    script: add-runtimes.sh
    files: [linked-files.sh]
    root: [build-root, {use: toolchain, at: toolchain}, {use: collected, at: collected, ships: true}]
    environment: {TARGET: "@TRIPLE@", ELF_MACHINE: "@ELF_MACHINE@", OWN_RUNTIMES: "@OWN_RUNTIMES@"}
