schema: 1
description: TLS and cryptography
extends: library
licence: Apache-2.0
cpe: openssl:openssl
versions:
  # Debian's suites no longer have this version, so it comes without their patches.
  3.5.7:
    source: {mirror: debian, path: pool/main/o/openssl/openssl_3.5.7.orig.tar.gz,
             sha256: a8c0d28a529ca480f9f36cf5792e2cd21984552a3c8e4aa11a24aa31aeac98e8}
    seen: 2026-12-29
    exclude: &unused [fuzz/corpora, demos]
  3.5.10:
    package: openssl
    suite: trixie
    exclude: *unused
without_patches:
  no-symbolic.patch: A shared libcrypto would call the process's own OpenSSL in place of itself
library:
  build: script
  flags: [enable-tfo, "@FAST_CURVES@"]
  lacks:
    compressed certificates: They would make each program that uses OpenSSL need zlib and zstd
    TLS in the kernel: It needs the headers of a newer Linux than old systems have
    the FIPS provider: It is a module to load, and only a validated build of it counts
  env: {PLATFORM: "@PLATFORM:@"}
  links: [ssl, crypto]
  script: build.sh
  proof: proof.c
  tests: tests.sh
variables:
  FAST_CURVES: []
choices:
  QEMU:
    aarch64: {PLATFORM: linux-aarch64, FAST_CURVES: enable-ec_nistp_64_gcc_128}
    arm: {PLATFORM: linux-armv4}
    i386: {PLATFORM: linux-x86}
    loongarch64: {PLATFORM: linux64-loongarch64}
    ppc64le: {PLATFORM: linux-ppc64le, FAST_CURVES: enable-ec_nistp_64_gcc_128}
    riscv64: {PLATFORM: linux64-riscv64, FAST_CURVES: enable-ec_nistp_64_gcc_128}
    s390x: {PLATFORM: linux64-s390x}
    x86_64: {PLATFORM: linux-x86_64, FAST_CURVES: enable-ec_nistp_64_gcc_128}
steps:
  install: {root+: [build-perl], files+: [system-bundle.h]}
  tests: {root+: [build-perl]}
