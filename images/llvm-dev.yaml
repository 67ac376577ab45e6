schema: 1
extends: ci.yaml
llvm_sdk:
  repositories:
    - {type: conda, mirror: conda-forge}
  # conda's Clang brings a sysroot, a GCC and binutils. The image has Debian's.
  exclude: [x86_64-conda*, bin/x86_64-conda*, lib/gcc, libexec/gcc, share/doc, share/man, share/zoneinfo]
matrix:
  # These two depend on a package named "system", which does not exist.
  - name: llvm-3.8-dev
    description: Debian 12 with the headers and libraries of LLVM and Clang 3.8
    llvm_sdk: {dependencies: false, packages: [llvmdev=3.8.1, clangdev=3.8.1]}
  - name: llvm-3.9-dev
    description: Debian 12 with the headers and libraries of LLVM and Clang 3.9
    llvm_sdk: {dependencies: false, packages: [llvmdev=3.9.1, clangdev=3.9.1]}
  - name: llvm-12-dev
    description: Debian 12 with the headers and libraries of LLVM and Clang 12
    llvm_sdk: {packages: [llvmdev=12.0.1, clangdev=12.0.1]}
  - name: llvm-19-dev
    description: Debian 12 with the headers and libraries of LLVM and Clang 19
    llvm_sdk: {packages: [llvmdev=19.1.7, clangdev=19.1.7, libxml2-devel, zlib]}
  - name: llvm-22-dev
    description: Debian 12 with the headers and libraries of LLVM and Clang 22
    llvm_sdk: {packages: [llvmdev=22.1.0, clangdev=22.1.0, libxml2-devel, zlib]}
