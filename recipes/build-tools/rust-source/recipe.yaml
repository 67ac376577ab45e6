schema: 1
description: The source of Rust's standard library, with the crates that it is built from
licence: MIT OR Apache-2.0
versions:
  1.96.0:
    source: {mirror: debian, path: pool/main/r/rustc-web/rustc-web_1.96.0+dfsg1.orig.tar.xz,
             sha256: 6b7704978ccdbf1108e4a01a7e02fe96f71646b943122ff160f20964288f1270}
    seen: 2027-01-01
    include: [library, vendor/addr2line-0.25.1, vendor/adler2-2.0.1, vendor/cc-1.2.0, vendor/cfg-if-1.0.4,
              vendor/foldhash-0.2.0, vendor/getopts-0.2.24, vendor/gimli-0.32.3, vendor/hashbrown-0.16.1,
              vendor/libc-0.2.183, vendor/memchr-2.7.6, vendor/miniz_oxide-0.8.9, vendor/object-0.37.3,
              vendor/rustc-demangle-0.1.27, vendor/rustc-literal-escaper-0.0.7, vendor/shlex-1.3.0]
steps:
  install:
    name: Rust's source
    root: [source]
