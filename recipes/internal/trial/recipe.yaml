schema: 1
description: Compiles programs with a toolchain, and runs them on its sysroot and oldest CPU
choices:
  GLIBC_KIND:
    real: {RUN_ROOT: sysroot}
    derived: {RUN_ROOT: sysroot/usr/lib/glibc-base}
steps:
  cross: &cross
    name: trial@OF_WHICH:@
    script: trial.sh
    files: [basics.c, features.c, modern.cc, numbers.cc, numbers.f90, same-runtime.c, state.cc, thrower.cc, tools.sh]
    folder: recipe/trial
    # Not where it was configured to be, so that the trial also proves that it can move.
    root: [build-root, {use: toolchain, at: opt/moved}]
    arguments: ["@CHECKS@"]
    environment: &environment {PREFIX: /opt/moved, TARGET: "@TRIPLE@", LACKS_IFUNC: "@LACKS_IFUNC@",
                               GLIBC_KIND: "@GLIBC_KIND@"}
  native:
    <<: *cross
    emulate: true
    environment: {<<: *environment, QEMU_LD_PREFIX: /opt/moved/@TRIPLE@/@RUN_ROOT@}
