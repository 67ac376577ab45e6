schema: 1
name: debian12-armv7-libllvm
description: libLLVM 9 for Debian 12 on ARMv7, built with LTO
extends: debian12-armv7.yaml
rootfs: null
image: null
libraries:
  - name: llvm
    build: llvm
    llvm: {version: 9.0.1, lto: true, components: [LLVM, llvm-headers]}
    flags: [-DCMAKE_BUILD_TYPE=MinSizeRel]
    into: tarball
