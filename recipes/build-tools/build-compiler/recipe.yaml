schema: 1
description: The compiler for programs that run on the build machine. They need only glibc 2.17
packages:
  held: true
  repositories: [{type: conda, mirror: conda-forge}]
  packages: [gxx_impl_@BUILD_CONDA@=@BUILD_GCC@, sysroot_@BUILD_CONDA@=2.17]
  # GCC's specs file is left out, because it would give every program a run path.
  exclude: ["lib/gcc/*/*/specs", share, "*/sysroot/usr/share", "*/sysroot/usr/lib64/locale"]
  prefix: /opt/build-compiler
steps:
  install:
    name: build compiler
    for_any_host: true
    root: [{use: packages, at: opt/build-compiler}]
