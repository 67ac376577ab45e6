schema: 1
description: A cross gdb with Python, and gdbserver for the target
licence: GPL-3.0-or-later
provides: tool
options:
  configure: {type: arguments, help: "Arguments for configure, each passed as typed"}
beside: {CXX: []}
needs:
  - {that: {HOST_KIND: cross}, else: there is no gdb that runs on @HOST_TRIPLE@, remedy: "Set 'gdb: null'."}
  - {that: {CXX: "*"}, else: gdbserver needs a C++ compiler, remedy: "Add 'llvm', or 'gcc' with the language c++."}
versions:
  16.3:
    repository: {type: deb, mirror: debian, suite: trixie, keyring: common/keys/debian-13.gpg}
    package: gdb
    exclude: [gdb/testsuite, sim]
    needs: {gmp: 6.3.0, mpfr: 4.2.2}
variables:
  # One gdb supports all of these machines, so it is built only once.
  MACHINES: [aarch64, arm, i686, loongarch64, powerpc64le, riscv64, s390x, x86_64]
  TARGETS: "@MACHINES@-linux-gnu"
steps:
  build:
    name: gdb
    script: gdb.sh
    files: [common/prelude.sh, common/source.sh]
    root:
      - build-root
      - build-compiler
      - {use: source, at: src}
      - {use: gmp, ships: true}
      - {use: mpfr, ships: true}
      - {use: gdb-libraries.whole, at: toolchain/libexec/gdb}
    arguments: ["--enable-targets=@TARGETS:,@", "@CONFIGURE@"]
    environment: {BUILD: "@BUILD@", HOST: "@BUILD@", PREFIX: /toolchain/libexec/gdb}
  server:
    name: gdbserver
    script: gdbserver.sh
    files: [common/source.sh]
    root:
      - build-root
      - {use: source, at: src}
      - {use: toolchain, at: toolchain}
      - {use: libc, at: toolchain/@TRIPLE@/sysroot}
    environment: {BUILD: "@BUILD@", TARGET: "@TRIPLE@", CXX: "@CXX@"}
  front-ends:
    name: gdb's front ends
    write:
      - {path: bin/@TRIPLE@-gdb, template: front-end.sh, executable: true}
      - {path: bin/@TRIPLE@-debug, template: debug.sh, executable: true}
      - {path: libexec/gdb/start.gdb, template: start.gdb}
  install:
    name: gdb as installed
    root: [{use: gdb-libraries, at: libexec/gdb}, {use: .build, from: toolchain}, .server, .front-ends]
