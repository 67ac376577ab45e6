schema: 1
description: LLVM's own headers and libraries in an image, for programs that embed it. The spec names the packages
variables:
  PREFIX: /opt/llvm
  MAIN_PACKAGE: llvmdev
# A run path, since LD_LIBRARY_PATH would also give conda's libraries to the system's programs.
environment: {LLVM_CONFIG: "@PREFIX@/bin/llvm-config", CMAKE_PREFIX_PATH: "@PREFIX@", LD_RUN_PATH: "@PREFIX@/lib"}
steps:
  offers:
    name: what llvm offers
    builtin: survey
    root: [packages]
    parameters:
      static: lib/libLLVMCore.a
      shared: [lib/libLLVM.so, "lib/libLLVM-*.so"]
      clang-cpp: lib/libclang-cpp.so
      polly: ["lib/libPolly.*", lib/LLVMPolly.so]
