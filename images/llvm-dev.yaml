schema: 1
extends: ci.yaml
llvm_sdk:
  repositories:
    - {type: conda, mirror: conda-forge}
  # conda's Clang brings a sysroot, a GCC and binutils. The image has Debian's.
  exclude: [x86_64-conda*, bin/x86_64-conda*, lib/gcc, libexec/gcc, share/doc, share/man, share/zoneinfo]
matrix:
  # These two depend on a package named "system", which does not exist, and were compiled with the old std::string.
  - name: llvm-3.8-dev
    description: Debian 12 with the headers and libraries of LLVM and Clang 3.8
    llvm_sdk: {dependencies: false, packages: [llvmdev=3.8.1, clangdev=3.8.1]}
    image: &old-strings {env: {CXXFLAGS: -D_GLIBCXX_USE_CXX11_ABI=0}}
  - name: llvm-3.9-dev
    description: Debian 12 with the headers and libraries of LLVM and Clang 3.9
    llvm_sdk: {dependencies: false, packages: [llvmdev=3.9.1, clangdev=3.9.1]}
    image: *old-strings
  - name: llvm-12-dev
    description: Debian 12 with the headers and libraries of LLVM and Clang 12
    llvm_sdk: {packages: [llvmdev=12.0.1, clangdev=12.0.1]}
  - name: llvm-19-dev
    description: Debian 12 with the headers and libraries of LLVM and Clang 19
    llvm_sdk: {packages: [llvmdev=19.1.7, clangdev=19.1.7, libxml2-devel, zlib]}
  - name: llvm-22-dev
    description: Debian 12 with the headers and libraries of LLVM and Clang 22
    llvm_sdk: {packages: [llvmdev=22.1.0, clangdev=22.1.0, libxml2-devel, zlib]}
    # binutils 2.45 assembled it, and ld.bfd 2.40 silently turns its pushes from the GOT into calls.
    rootfs:
      files+:
        - path: usr/local/bin/ld
          mode: 0755
          text: |
            #!/bin/sh
            exec ld.gold "$@" ${LD_RUN_PATH:+-rpath "$LD_RUN_PATH"}
