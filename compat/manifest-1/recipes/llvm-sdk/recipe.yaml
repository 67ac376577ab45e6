schema: 1
variables:
  PREFIX: /opt/llvm
  MAIN_PACKAGE: llvmdev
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
