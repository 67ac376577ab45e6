schema: 1
description: Clang, and LLVM's runtime libraries built by it
licence: Apache-2.0 WITH LLVM-exception
cpe: llvm:llvm
linked: ["*"]
provides: compiler
options:
  tools: {type: names, help: More of LLVM's programs}
  with: {type: words, of: [profile, ubsan, asan, openmp], help: More of LLVM's runtimes to build}
  gpu_builtins: {type: words, of: [amdgcn-amd-amdhsa, nvptx64-nvidia-cuda], variable: GPU,
                 help: The GPUs to build compiler-rt's builtins for}
variants:
  - {when: {COMPILER_RT_MACHINE: armv5te}, recipe: llvm-kernel-atomics}
beside: {LANGUAGES: [c, c++]}
installs:
  - clang
  # When the spec also has GCC, Clang uses GCC's runtimes instead of these.
  - {use: .install, when: {BESIDE: nothing}}
  - .@WITH@
  - {use: .gpu-builtins, each: GPU}
needs:
  - {that: {HOST_KIND: cross}, else: there is no prebuilt Clang that runs on @HOST_TRIPLE@, remedy: "Set 'llvm: null'."}
  - {that: {CLANG_UNFIT: []}, else: "Clang cannot serve @ARCHITECTURE@: @CLANG_UNFIT@", remedy: "Set 'llvm: null', and use GCC."}
  - when: {WITH: asan}
    that: {GLIBC_KIND: real}
    at: with
    else: asan reads glibc's private structures, which a derived glibc has from a later version
    remedy: Take ubsan in its place, and use asan with a real sysroot. 'rootsmith list --targets' names those.
  - when: {WITH: [asan, ubsan]}
    that: {LACKS_SANITIZERS: []}
    at: with
    else: LLVM's sanitizers do not build for @TRIPLE@
    remedy: Leave out asan and ubsan, or test with glibc.
  # Earlier versions of Clang do not look for a target's configuration file.
  - that: {VERSION: ">=16"}
    at: version
    else: a Clang toolchain needs LLVM 16 or later
    remedy: &older To develop against an older LLVM's libraries, see the spec llvm-dev.
  - {when: {GPU: "*"}, that: {VERSION: ">=19"}, at: gpu_builtins, else: GPU builtins need LLVM 19 or later, remedy: *older}
adds:
  target_files: [lib/clang]
versions:
  19.1.7:
    repository: {type: deb, mirror: debian, suite: bookworm, keyring: common/keys/debian-12.gpg}
    package: llvm-toolchain-19
    exclude: [bolt, "clang*", cross-project-tests, flang, libc, libclc, lld, lldb, mlir, offload, polly, third-party, utils,
              "*/test", "*/*/test", "*/docs", "llvm/[e-t]*", llvm/unittests, "llvm/utils/*"]
    until: llvm/projects
    needs: {clang: 19.1.7}
  22.1.8:
    repository: {type: deb, mirror: debian, suite: trixie, keyring: common/keys/debian-13.gpg}
    package: llvm-toolchain-22
    exclude: [bolt, "clang*", cross-project-tests, "flang*", "libc/[A-Zb-gu]*", "libc/src/[a-z]*", libclc, lld, lldb, mlir,
              offload, polly, "third-party/[a-r]*", utils,
              "*/test", "*/*/test", "*/docs", "llvm/[e-t]*", llvm/unittests, "llvm/utils/*"]
    needs: {clang: 22.1}
patches:
  - {file: ../../../patches/llvm/forced-unwinding.patch}
  - {file: ../../../patches/llvm/memory-tags.patch}
  - {file: ../../../patches/llvm/s390x-builtins.patch, from: 19, before: 20}
  - {file: ../../../patches/llvm/posix-memalign.patch, from: 22}
variables:
  CLANG_UNFIT: []
  COMPILER_RT_MACHINE: []
  FLOAT128_FLAGS: []
  LACKS_SANITIZERS: []
  OPENMP_FLAGS: []
  SANITIZER_FLAGS: []
steps:
  builtins: &builtins
    name: builtins for @TRIPLE@
    script: llvm-runtime.sh
    files: [llvm-configure.sh, no-warning-checks.cmake, precompile.cmake, compile-together.pl, common/source.sh]
    root:
      - build-root
      - build-tools
      - {use: source, at: src}
      - {use: clang.tools, at: toolchain}
      - {use: clang.alone, at: toolchain}
      # The builtins need only the libc's headers, so a libc that is built from source can link with them.
      - {use: libc-headers, at: toolchain/@TRIPLE@/sysroot}
    arguments: [builtins]
    environment: &environment
      {PREFIX: /toolchain, TARGET: "@TRIPLE@", MAJOR: "@MAJOR@", COMPILER_RT_MACHINE: "@COMPILER_RT_MACHINE@"}
  libcxx: &on-libc
    <<: *builtins
    name: libc++ for @TRIPLE@
    root:
      - build-root
      - build-tools
      - {use: source, at: src}
      - {use: clang.tools, at: toolchain}
      - {use: clang.alone, at: toolchain}
      - {use: libc, at: toolchain/@TRIPLE@/sysroot}
    root+: [{use: .builtins, at: toolchain}]
    arguments: [libc++]
  float128:
    <<: *builtins
    name: 128-bit floats for @TRIPLE@
    script: llvm-float128.sh
    files: [float128.c]
    root: [build-root, {use: clang.tools, at: toolchain}, {use: clang.alone, at: toolchain}, {use: .builtins, at: toolchain}]
    arguments: ["@FLOAT128_FLAGS@"]
  printers:
    name: libc++'s printers for gdb
    root: [{use: source, from: libcxx/utils/gdb/libcxx, at: share/libc++/python/libcxx}]
  runtimes:
    name: llvm runtimes
    root: [.builtins, .float128, .libcxx]
  linkage: &linkage
    name: one llvm runtime in a process
    script: llvm-linkage.sh
    files: [libgcc_s.map, ../linking/share-runtime.sh, ../linking/edit-elf.pl, ../linking/start-once.c,
            ../linking/constructors.ld, ../linking/keep-loaded.c]
    root:
      - build-root
      - {use: clang.tools, at: toolchain}
      - {use: clang.alone, at: toolchain}
      - {use: libc, at: toolchain/@TRIPLE@/sysroot}
      - {use: .runtimes, at: toolchain, ships: true}
      - {use: source, from: libcxx/LICENSE.TXT, at: licence}
    arguments: [standard]
    environment: {<<: *environment, GLIBC: "@GLIBC@"}
  # Rust, libtool and many makefiles ask for these by name.
  gnu-names:
    name: GNU's names for llvm's files
    write:
      - {path: bin/@TRIPLE@-ld, link: lld}
      - {path: lib/@TRIPLE@/libgcc.a, link: ../clang/@MAJOR@/lib/@TRIPLE@/libclang_rt.builtins.a}
      - {path: lib/@TRIPLE@/libgcc_s.a, text: "INPUT(-lunwind)\n"}
  install:
    name: llvm runtimes as installed
    root: [.runtimes, .linkage, .printers, .gnu-names]
  # What llvm.with can add.
  profile:
    name: profile runtime and tools
    root: [.profile-runtime, clang.coverage-tools]
  profile-runtime: &optional
    <<: *on-libc
    name: profile runtime for @TRIPLE@
    script: llvm-optional.sh
    root+: [{use: .runtimes, at: toolchain}]
    arguments: [profile]
  ubsan: &sanitizer
    <<: *optional
    name: ubsan for @TRIPLE@
    arguments: [ubsan]
    environment: {<<: *environment, CXXFLAGS: "@SANITIZER_FLAGS: @"}
  asan: {<<: *sanitizer, name: asan for @TRIPLE@, arguments: [asan]}
  openmp:
    name: openmp as installed
    root: [.openmp-runtime, .openmp-linkage]
    oldest_cpu: {i686: pentium4}
  openmp-linkage:
    <<: *linkage
    name: one openmp in a process
    root+: [{use: .linkage, at: toolchain}, {use: .openmp-runtime, at: toolchain, ships: true}]
    arguments: [openmp]
  openmp-runtime:
    <<: *optional
    name: openmp for @TRIPLE@
    arguments: [openmp]
    # Version 19 writes omp.h where a Clang that was built beside it would look.
    environment: {<<: *environment, CPATH: /build/obj/lib/clang/@MAJOR@/include, CXXFLAGS: "@OPENMP_FLAGS: @",
                  ASMFLAGS: "@OPENMP_FLAGS: @"}
  gpu-builtins:
    <<: *builtins
    name: gpu-builtins for @GPU@
    root: [build-root, build-tools, {use: source, at: src}, {use: clang.tools, at: toolchain}]
    arguments: [gpu-builtins]
    environment: {PREFIX: /toolchain, TARGET: "@GPU@", MAJOR: "@MAJOR@"}
