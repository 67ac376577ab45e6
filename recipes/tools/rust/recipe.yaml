schema: 1
description: conda-forge's rustc and Cargo, with the standard library for the target
provides: tool
licence: MIT OR Apache-2.0
linked: [rust]
options:
  projects: {type: words, help: The folders of the source whose Cargo.lock counts; the outermost by default}
beside: {C_DRIVER: [], CXX_DRIVER: [], CXX_LIBRARY: []}
needs:
  - {that: {C_DRIVER: "*"}, else: Rust links with a C compiler, remedy: "Add a 'gcc' or an 'llvm' section."}
  - {that: {HOST_KIND: cross}, else: there is no Rust that runs on @HOST_TRIPLE@, remedy: Remove 'host'.}
  - {that: {LIBC: [glibc, musl]}, else: Rust has no standard library for @LIBC@, remedy: Choose a target with glibc or musl.}
  - {that: {VERSION: 1.96.0}, at: version, else: there is no Rust @VERSION@ here, remedy: The version on offer is 1.96.0.}
  - when: {GLIBC: "*"}
    that: {GLIBC: ">=2.17"}
    else: Rust's standard library needs glibc 2.17, and the target has @GLIBC@
    remedy: Choose a target with glibc 2.17 or later, or with musl.
  - when: {ARCHITECTURE: i686}
    that: {CPU: pentium4}
    at: target.cpu
    else: Rust needs SSE2, which the CPU @CPU@ lacks
    remedy: "Set 'target: {cpu: pentium4}'."
# .scripts has no library for the linker to record, so every release is said to hold Rust's own library.
installs: [.install, .scripts, {use: .unwinder, when: {UNWINDER: "*"}}, {use: .library, when: {LIBRARY: built}}]
adds:
  target_files: ["@TARGET_LIBRARY@"]
  environment:
    CXXSTDLIB_@RUST_WORD@: "@CXX_LIBRARY@"
    CC_@RUST_WORD@: "@TRIPLE@-@C_DRIVER@@FOR_CRATES:@"
    CXX_@RUST_WORD@: "@TRIPLE@-@CXX_DRIVER@@FOR_CRATES:@"
    PKG_CONFIG_@RUST_WORD@: "@TRIPLE@-pkg-config@FOR_CRATES:@"
  checks: [trial]
  dependencies: {format: cargo, projects: ["@PROJECTS@"], check: lock}
versions:
  1.96.0: {needs: {rust-source: 1.96.0}}
packages:
  repositories: [{type: conda, mirror: conda-forge}]
  packages: [rust=@VERSION@, rust-std-@HOST_RUST@=@VERSION@, libzlib=1.3, libgcc=15]
  dependencies: false
  unpack_only_included: true
  include: [bin, "lib/lib[Lrz]*.so*", lib/libgcc_s.so.1, "lib/rustlib/*/lib/*.r[lm]*", "lib/rustlib/*/bin/rust-lld",
            lib/rustlib/etc, libexec, "share/doc/cargo/LICENSE-[AM]*", share/doc/rust/COPYRIGHT-library.html]

variables:
  # LLVM's features for each of AArch64's levels. Rust names no level, and warns of those that are left out here.
  V81: [+crc, +lse, +rdm, +pan, +lor, +vh]
  V82: ["@V81@", +ras, +dpb]
  V83: ["@V82@", +rcpc, +paca, +pacg, +jsconv]
  V84: ["@V83@", +dotprod, +dit, +flagm]
  V85: ["@V84@", +ssbs, +sb, +dpb2, +bti]
  V86: ["@V85@", +bf16, +i8mm]
choices:
  BUILD_CONDA:
    linux-64: {HOST_RUST: x86_64-unknown-linux-gnu}
    linux-aarch64: {HOST_RUST: aarch64-unknown-linux-gnu}
  # Only the host's own library comes with the compiler.
  MACHINE_KIND:
    foreign: {LIBRARY: built}
    same: {FOR_CRATES: -for-crates}
  LIBC:
    musl: {LIBRARY: built, FLAGS: -Clink-self-contained=no}
  RUST_TRIPLE:
    # Rust's own lld would bypass the toolchain's linker wrapper, which records what a release holds.
    x86_64-unknown-linux-gnu: {FLAGS: -Clinker-features=-lld}
  CPU_LEVEL:
    x86-64-v2: {LLVM_CPU: x86-64-v2}
    x86-64-v3: {LLVM_CPU: x86-64-v3}
    x86-64-v4: {LLVM_CPU: x86-64-v4}
    armv8.1-a: {FEATURES: "@V81@"}
    armv8.2-a: {FEATURES: "@V82@"}
    armv8.3-a: {FEATURES: "@V83@"}
    armv8.4-a: {FEATURES: "@V84@"}
    armv8.5-a: {FEATURES: "@V85@"}
    armv8.6-a: {FEATURES: "@V86@"}
    armv8.7-a: {FEATURES: "@V86@"}
    armv8.8-a: {FEATURES: "@V86@"}
    armv8.9-a: {FEATURES: "@V86@"}
    power4: {LLVM_CPU: pwr4}
    power5: {LLVM_CPU: pwr5}
    power6: {LLVM_CPU: pwr6}
    power7: {LLVM_CPU: pwr7}
    power9: {LLVM_CPU: pwr9}
    power10: {LLVM_CPU: pwr10}
    z196: {LLVM_CPU: z196}
    zEC12: {LLVM_CPU: zEC12}
    z13: {LLVM_CPU: z13}
    z14: {LLVM_CPU: z14}
    z15: {LLVM_CPU: z15}
    z16: {LLVM_CPU: z16}
    loongarch64: {FEATURES: -lsx}
    la464: {LLVM_CPU: la464}
  CPU_FEATURES:
    aes: {FEATURES: +aes}
    bf16: {FEATURES: +bf16}
    crc: {FEATURES: +crc}
    crypto: {FEATURES: [+aes, +sha2]}
    dotprod: {FEATURES: +dotprod}
    fp16: {FEATURES: +fp16}
    i8mm: {FEATURES: +i8mm}
    lse: {FEATURES: +lse}
    rcpc: {FEATURES: +rcpc}
    rdma: {FEATURES: +rdm}
    sha2: {FEATURES: +sha2}
    sha3: {FEATURES: +sha3}
    sve: {FEATURES: +sve}
    sve2: {FEATURES: +sve2}
    nobf16: {FEATURES: -bf16}
    nocrc: {FEATURES: -crc}
    nodotprod: {FEATURES: -dotprod}
    noflagm: {FEATURES: -flagm}
    noi8mm: {FEATURES: -i8mm}
    nolse: {FEATURES: -lse}
    nopauth: {FEATURES: [-paca, -pacg]}
    norcpc: {FEATURES: -rcpc}
    nordma: {FEATURES: -rdm}
    nosb: {FEATURES: -sb}
    nossbs: {FEATURES: -ssbs}
  FPU:
    # Rust's target for ARMv7 takes 32 registers for granted, though it says that it does not.
    vfpv3-d16: {FEATURES: -d32}
    vfpv4-d16: {FEATURES: -d32}
    # Rust warns about every ARM feature that is given by name, so name a CPU that has the feature instead.
    neon: {LLVM_CPU: cortex-a8}
    neon-vfpv4: {LLVM_CPU: cortex-a8}
  LIBRARY:
    built: {TARGET_LIBRARY: libexec/rust/lib/rustlib/@RUST_TRIPLE@}
  CXX_LIBRARY:
    stdc++: {UNWINDER: -lgcc_eh}

steps:
  install:
    name: rustc and Cargo
    root: [{use: packages, at: libexec/rust}]
  scripts:
    name: scripts before rustc and Cargo
    write:
      - {path: bin/cargo, template: cargo.sh, executable: true}
      - {path: bin/rustc, template: rustc.sh, executable: true}
      - {path: bin/rustdoc, link: rustc}
      - {path: bin/rustfmt, link: ../libexec/rust/bin/rustfmt}
      - {path: bin/cargo-fmt, link: ../libexec/rust/bin/cargo-fmt}
      - {path: bin/cargo-clippy, link: ../libexec/rust/bin/cargo-clippy}
      - {path: libexec/rust/lib/rustlib/@HOST_RUST@/bin/gcc-ld/ld.lld, link: ../rust-lld}
      - {path: libexec/rust/for-crates, template: for-crates.sh, executable: true}
      - {path: bin/@TRIPLE@-@C_DRIVER@-for-crates, link: ../libexec/rust/for-crates}
      - {path: bin/@TRIPLE@-@CXX_DRIVER@-for-crates, link: ../libexec/rust/for-crates}
      - {path: bin/@TRIPLE@-pkg-config-for-crates, link: ../libexec/rust/for-crates}
  # A static program for musl asks for LLVM's unwinder by name.
  unwinder:
    name: GCC's unwinder for Rust
    write: [{path: libexec/rust/unwinder/libunwind.a, text: "INPUT(@UNWINDER@)\n"}]
  library:
    name: Rust's library for @RUST_TRIPLE@
    script: library.sh
    root: [build-root, build-compiler, .install, {use: rust-source, at: src, ships: true}]
    arguments: [-Ctarget-cpu=@LLVM_CPU@, -Ctarget-feature=@FEATURES@]
    environment: {BUILD: "@BUILD@", TARGET: "@RUST_TRIPLE@"}
  licences:
    name: licence of Rust's library
    root:
      - {use: packages, from: share/doc/cargo}
      - {use: packages, from: share/doc/rust}
  trial:
    name: trial of Rust
    script: trial.sh
    files: [trial.rs]
    root: [build-root, {use: toolchain, at: opt/moved}]
    environment: {TARGET: "@TRIPLE@", RUST_TRIPLE: "@RUST_TRIPLE@"}
  lock:
    name: check of Cargo.lock
    script: check-lock.sh
    root: [build-root, .install, collected]
    environment: {TARGET: "@RUST_TRIPLE@"}
