schema: 1
name: centos7-aarch64-llvm
description: CentOS 7 on 64-bit ARM, with Clang, libc++ and GPU builtins
extends: centos7-aarch64.yaml
binutils: null
gcc: null
llvm:
  version: 19
  with: [profile]
  gpu_builtins: [amdgcn-amd-amdhsa, nvptx64-nvidia-cuda]
