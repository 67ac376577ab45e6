# What no shipped spec has, for tests/build/graphs_test.cpp.
schema: 1
name: with
matrix:
  - name: both
    extends: centos7-aarch64
    target: {hardening: true, cpu: armv8.2-a}
    gcc: {optimize: profile, runtimes: shared, without: [openmp, sanitizers]}
    llvm: {version: 19, with: [profile], tools: [llvm-mc]}
    gdb: {version: 16}
    tools: [mold]
    libraries: [zlib, {name: fmt, compiler: clang, shared: true, test: true}]
  - name: clang
    extends: x86_64-linux-musl
    llvm: {with: [profile, asan, openmp], gpu_builtins: [amdgcn-amd-amdhsa, nvptx64-nvidia-cuda]}
    gdb: {version: 16}
    libraries: [openssl, libffi, libseccomp, boost, libelf, libsodium, libjpeg-turbo]
  - name: bundle
    extends: centos7-aarch64-prebuilt
    gcc: {bundle: true, languages: [fortran]}
    libraries:
      - {name: own-llvm, build: llvm, into: tarball, llvm: {version: 19, runs_on: host, assertions: true, back_ends: [ARM]}}
      - {name: packed, build: conda, packages: [zlib]}
