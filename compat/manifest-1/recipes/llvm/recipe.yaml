schema: 1
provides: compiler
options:
  tools: {type: names, help: More of LLVM's programs}
  gpu_builtins: {type: words, of: [amdgcn-amd-amdhsa, nvptx64-nvidia-cuda], variable: GPU,
                 help: The GPUs to build compiler-rt's builtins for}
beside: {LANGUAGES: [c, c++]}
installs:
  - clang
  - {use: .install, when: {BESIDE: nothing}}
  - {use: .gpu-builtins, each: GPU}
versions:
  19.1.7:
    repository: {type: deb, mirror: debian, suite: bookworm, keyring: common/keys/debian-12.gpg}
    package: llvm-toolchain-19
    exclude: [bolt, "clang*", flang, libc, libclc, lld, lldb, mlir, offload, openmp, polly, "*/test", "*/docs",
              "llvm/[e-t]*", llvm/unittests]
steps:
  builtins: &builtins
    name: builtins for @TRIPLE@
    script: ../llvm-runtime.sh
    files: [../source.sh]
    root:
      - build-root
      - build-tools
      - {use: source, at: src}
      - {use: clang.tools, at: toolchain}
      - {use: clang.defaults, at: toolchain}
      - {use: libc, at: toolchain/@TRIPLE@/sysroot}
    arguments: [builtins]
    environment: {PREFIX: /toolchain, TARGET: "@TRIPLE@", MAJOR: "@MAJOR@"}
  libcxx:
    <<: *builtins
    name: libc++ for @TRIPLE@
    root+: [{use: .builtins, at: toolchain}]
    arguments: [libc++]
  install:
    name: llvm runtimes
    root: [.builtins, .libcxx]
  gpu-builtins:
    <<: *builtins
    name: gpu-builtins for @GPU@
    root: [build-root, build-tools, {use: source, at: src}, {use: clang.tools, at: toolchain}]
    arguments: [gpu-builtins]
    environment: {PREFIX: /toolchain, TARGET: "@GPU@", MAJOR: "@MAJOR@"}
