schema: 1
description: Applies the patches of a Debian source package, for the recipes whose versions name a suite
suites:
  bullseye:
    main: {type: deb, mirror: debian, suite: bullseye, keyring: common/keys/debian-11.gpg}
    security: {type: deb, mirror: debian-security, suite: bullseye-security, keyring: common/keys/debian-11.gpg}
  bookworm:
    main: {type: deb, mirror: debian, suite: bookworm, keyring: common/keys/debian-12.gpg}
    security: {type: deb, mirror: debian-security, suite: bookworm-security, keyring: common/keys/debian-12.gpg}
  trixie:
    main: {type: deb, mirror: debian, suite: trixie, keyring: common/keys/debian-13.gpg}
    security: {type: deb, mirror: debian-security, suite: trixie-security, keyring: common/keys/debian-13.gpg}
steps:
  install:
    name: Debian's patches for @NAME@
    script: apply-series.sh
    files: [without-files.pl, fixed-cves.pl]
    root: [build-root, {use: collected, at: package, ships: true}]
    arguments: ["@EXCLUDED@"]
    environment: {PACKAGE: "@PACKAGE@", LEFT_OUT: "@LEFT_OUT: @", MUST_EXIST: "@MUST_EXIST@"}
