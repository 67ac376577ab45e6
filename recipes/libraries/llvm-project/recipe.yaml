schema: 1
description: "LLVM itself as a library, for 'build: llvm'"
extends: library
licence: Apache-2.0 WITH LLVM-exception
options:
  runs_on: {type: word, of: [target, host], default: target, help: The target by default}
  projects: {type: words, of: [clang, lld, polly], help: What to build beside LLVM itself}
  back_ends: {type: names, default: "@LLVM_BACKEND@", help: Such as ARM or X86; the target's own by default}
  components: {type: names, help: "What to install, such as LLVM or llvm-headers; all by default"}
  assertions: {type: flag, of: ["OFF", "ON"], help: Keep LLVM's assertions}
  lto: {type: flag, of: ["OFF", "ON"], help: Optimise it at link time}
versions:
  9.0.1: &debian
    repository: {type: deb, mirror: debian, suite: bullseye, keyring: common/keys/debian-11.gpg}
    package: llvm-toolchain-9
    # Polly reads its test folders even with tests switched off.
    exclude: [bolt, clang-tools-extra, compiler-rt, flang, libclc, libcxx, libcxxabi, lldb, mlir, offload, openmp,
              "[!p]*/test", "[!p]*/unittests", "*/www"]
  19.1.7:
    <<: *debian
    repository: {type: deb, mirror: debian, suite: bookworm, keyring: common/keys/debian-12.gpg}
    package: llvm-toolchain-19
variables:
  SYSTEM_FLAGS: []
choices:
  RUNS_ON:
    target: {SYSTEM_FLAGS: [-DLLVM_HOST_TRIPLE=@TRIPLE@, -DLLVM_TARGET_ARCH=@LLVM_BACKEND@]}
    host: {SYSTEM_FLAGS: [-DLLVM_HOST_TRIPLE=@HOST_TRIPLE@, -DLLVM_TARGET_ARCH=host]}
  SYSTEM:
    llvm:
      SYSTEM_FLAGS:
        - -DLLVM_DEFAULT_TARGET_TRIPLE=@TRIPLE@
        - -DLLVM_TARGETS_TO_BUILD=@BACK_ENDS:;@
        - -DLLVM_ENABLE_PROJECTS=@PROJECTS:;@
        - -DLLVM_DISTRIBUTION_COMPONENTS=@COMPONENTS:;@
        - -DLLVM_ENABLE_ASSERTIONS=@ASSERTIONS@
        - -DLLVM_ENABLE_LTO=@LTO@
steps:
  for-host: {files+: [llvm-project.sh]}
  install: {files+: [llvm-project.sh]}
