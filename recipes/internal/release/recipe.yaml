schema: 1
description: What happens to the collected files
variables:
  # The planner sets these for each package. PART is "main" or "debug".
  PART: main
  NAME: []
  PACKAGE: []
  RELEASE: []
  PACKAGE_VERSION: []
  DEBIAN_MACHINE: []
  RPM_MACHINE: []
  SUMMARY: []
  LICENCE: []
  MAINTAINER: []
  HOMEPAGE: []
choices:
  PART:
    main:
      DEB_FILE: "@NAME@_@PACKAGE_VERSION@-1_@DEBIAN_MACHINE@.deb"
      RPM_FILE: "@NAME@-@PACKAGE_VERSION@-1.@RPM_MACHINE@.rpm"
      ZIP_FILE: "@RELEASE@-release.zip"
    debug:
      DEB_FILE: "@NAME@-dbgsym_@PACKAGE_VERSION@-1_@DEBIAN_MACHINE@.deb"
      RPM_FILE: "@NAME@-debuginfo-@PACKAGE_VERSION@-1.@RPM_MACHINE@.rpm"
      ZIP_FILE: "@RELEASE@-release-debug.zip"
steps:
  # For release.bundle and release.split_debug.
  install:
    name: finish the release
    script: finish.sh
    files: [linked-files.sh]
    root:
      - build-root
      - toolchain
      - &files {use: collected, from: files, at: collected, ships: true}
      - &top {use: collected, from: top, at: top}
    arguments: ["@PROVIDED@"]
    environment:
      {TARGET: "@TRIPLE@", MULTIARCH: "@MULTIARCH@", ELF_MACHINE: "@ELF_MACHINE@", BUNDLE: "@BUNDLE@",
       SPLIT_DEBUG: "@SPLIT_DEBUG@", SHARED_RUNTIMES: "@SHARED_RUNTIMES@", PRIVATE_FOLDER: "@PRIVATE_FOLDER@"}
  runtimes:
    name: runtimes for @WHAT@
    script: add-runtimes.sh
    files: [linked-files.sh]
    root: [build-root, {use: toolchain, at: toolchain}, *files, *top]
    environment:
      {TARGET: "@TRIPLE@", ELF_MACHINE: "@ELF_MACHINE@", OWN_RUNTIMES: "@OWN_RUNTIMES@", PRIVATE_FOLDER: "@PRIVATE_FOLDER@"}
  load:
    name: load the release
    script: load.sh
    files: [linked-files.sh]
    root: [build-root, {use: toolchain, at: toolchain}, *files]
    arguments: ["@PROVIDED@"]
    environment:
      {TARGET: "@TRIPLE@", ELF_MACHINE: "@ELF_MACHINE@", LIBC: "@LIBC@", LOADER: "@LOADER@", FOLDERS: "@LIBRARY_PATH::@"}
  zip: &package
    name: "@PART@ zip file"
    script: zip.sh
    files: [package-root.sh]
    root: [build-root, build-packagers, {use: collected, at: release, ships: true}]
    environment: {PART: "@PART@"}
  deb:
    <<: *package
    name: "@PART@ .deb"
    script: deb.sh
    files: [package-root.sh, debian-packages]
    environment: &about
      {PART: "@PART@", PACKAGE: "@PACKAGE@", VERSION: "@PACKAGE_VERSION@", MACHINE: "@DEBIAN_MACHINE@", SUMMARY: "@SUMMARY@",
       LICENCE: "@LICENCE@", MAINTAINER: "@MAINTAINER@", HOMEPAGE: "@HOMEPAGE@"}
  rpm:
    <<: *package
    name: "@PART@ .rpm"
    script: rpm.sh
    environment: {<<: *about, MACHINE: "@RPM_MACHINE@"}
