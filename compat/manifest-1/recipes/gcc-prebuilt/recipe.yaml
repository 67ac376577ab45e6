schema: 1
extends: gcc
section: gcc
replaces: [binutils]
versions: null
packages:
  repositories: [{type: conda, mirror: conda-forge}]
  packages: [sysroot_@CONDA@=2.17, "@COMPILER_PACKAGES@_impl_@CONDA@=@VERSION@"]
  exclude: ["*/sysroot", share]
  prefix: /toolchain
variables:
  SHARED_RUNTIMES: ["*san", atomic, gfortran, gomp, quadmath, stdc++]
choices:
  LANGUAGES:
    c: {COMPILER_PACKAGES: gcc}
    c++: {COMPILER_PACKAGES: gxx}
    fortran: {COMPILER_PACKAGES: gfortran}
  RUNTIMES:
    static: {UNWANTED: ["lib/gcc/**/lib@SHARED_RUNTIMES@.so*", "*-linux-*/lib*/lib@SHARED_RUNTIMES@.so*"]}
  WITHOUT:
    openmp: {UNWANTED: "**/libgomp.*"}
    sanitizers: {UNWANTED: "**/lib*san*"}
steps:
  runtimes: null
  compiler: null
  adopted:
    name: prebuilt gcc
    builtin: adopt-tools
    root: [packages]
    parameters:
      built_as: "@CONDA_TRIPLE@"
      triple: "@TRIPLE@"
      exclude: ["lib/gcc/*/*/*specs", "bin/*.cfg", "bin/*zstd*", etc, include, lib/cmake, lib/pkgconfig,
                "**/install-tools", "**/*-gdb.py", "**/cc1obj*", "**/libcc1*", "**/libcp1*", "**/libitm.*",
                "**/libiberty.a", "@UNWANTED@"]
  defaults:
    root: [build-root, {use: .adopted, at: toolchain}, {use: libc, at: toolchain/@TRIPLE@/sysroot}]
    arguments: ["%{!march=*:%{!mcpu=*:-m@CPU_OPTION@=@RAISED_CPU@}}"]
  install:
    root: [.adopted, {use: .defaults, from: toolchain}]
