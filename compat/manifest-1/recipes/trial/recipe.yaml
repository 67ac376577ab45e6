schema: 1
choices:
  GLIBC_KIND:
    real: {RUN_ROOT: sysroot}
    derived: {RUN_ROOT: sysroot/usr/lib/glibc-base}
steps:
  cross: &cross
    name: trial@OF_WHICH:@
    script: trial.sh
    files: [basics.c, features.c, modern.cc, numbers.f90, thrower.cc]
    folder: recipe/trial
    root: [build-root, {use: toolchain, at: opt/moved}]
    arguments: ["@CHECKS@"]
    environment: {PREFIX: /opt/moved, TARGET: "@TRIPLE@"}
  native:
    <<: *cross
    emulate: true
    environment: {PREFIX: /opt/moved, TARGET: "@TRIPLE@", QEMU_LD_PREFIX: /opt/moved/@TRIPLE@/@RUN_ROOT@}
