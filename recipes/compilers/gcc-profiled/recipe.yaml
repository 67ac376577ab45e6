schema: 1
description: GCC from source, built with LTO and a profile of its own work
extends: gcc
section: gcc
needs+:
  - that: {HOST_KIND: cross}
    at: optimize
    else: a GCC that runs on the target cannot be trained here
    remedy: Remove 'optimize'.
  - {that: {LANGUAGES: c++}, at: optimize, else: GCC is trained on C++, remedy: Add c++ to 'languages'.}
steps:
  counting: &counting
    name: gcc that counts
    script: ../gcc/gcc-compiler.sh
    files: [../gcc/gcc-configure.sh, ../gcc/gcc-object.pl, common/prelude.sh, common/source.sh]
    root:
      - build-root
      - build-compiler
      - {use: source, at: src}
      - gmp
      - mpfr
      - mpc
      - isl
      - {use: .stub-libc, at: toolchain/@TRIPLE@/sysroot}
      - {use: toolchain, at: toolchain}
    arguments: ["--enable-languages=@LANGUAGES:,@", --with-@CPU_OPTION@=@OLDEST_CPU@, --enable-shared=libgcc,
                --enable-default-pie, "@GCC_FPU@", "@NO_IFUNC@", "@CONFIGURE@"]
    environment:
      <<: &environment {BUILD: "@BUILD@", HOST: "@HOST@", TARGET: "@TRIPLE@", PREFIX: /toolchain,
                        MULTIARCH: "@MULTIARCH@"}
      # The counters go in after the early passes, which must match the final build's. Later ones only cost time.
      PROFILE_FLAGS: >-
        -fprofile-generate --param=inline-unit-growth=0 -fno-gcse -fno-tree-pre -fno-code-hoisting -fno-dse
        -fno-tree-dominator-opts -fno-tree-vectorize -fno-rerun-cse-after-loop -fno-schedule-insns2 -fno-crossjumping
      PROFILE_LINK_FLAGS: -fprofile-generate
  # The training samples need the headers of these runtimes.
  libraries:
    <<: *counting
    name: runtimes to train gcc with
    script: ../gcc/gcc-runtimes.sh
    files: [../gcc/gcc-configure.sh, ../gcc/gcc-rules.sh, common/prelude.sh, common/source.sh]
    root+: [{use: libc, at: toolchain/@TRIPLE@/sysroot}, .counting]
    arguments+: ["--enable-languages=c,c++", --disable-libgomp, --disable-libsanitizer, --disable-libquadmath,
                 --disable-libatomic]
    environment: {<<: *environment, CPU_FLAGS: "", PROVIDER: source, GCOV_PREFIX: /dev/null, GCOV_ERROR_FILE: /dev/null}
  training:
    name: gcc's training
    script: train.sh
    files: [compile-samples.sh, fixed-addresses.c]
    root:
      - build-root
      - build-compiler
      - &samples {use: source, at: src, ships: false}
      - &libc {use: libc, at: toolchain/@TRIPLE@/sysroot}
      - {use: .counting, from: toolchain, at: toolchain}
      - .libraries
    environment: *environment
  compiler:
    root+: [{use: .training, from: build/obj, at: profile}]
    environment: {PROFILE_FLAGS: -fprofile-use -flto, PROFILE_LINK_FLAGS: -flto=jobserver, AR: gcc-ar, RANLIB: gcc-ranlib}
  comparison:
    name: gcc emits as it did in training
    script: compare.sh
    files: [compile-samples.sh]
    root:
      - build-root
      - *samples
      - *libc
      - {use: .compiler, from: toolchain, at: toolchain}
      - .libraries
      - {use: .training, from: emitted, at: emitted}
    environment: *environment
  install:
    root+: [.comparison]
