schema: 1
description: As gcc-prebuilt, from conda-forge's one package with all of GCC's parts
extends: gcc-prebuilt
packages:
  packages: [gcc_bootstrap_@CONDA@=@VERSION@]
  dependencies: false
  # The package also holds a sysroot, and a compiler for the build machine.
  include: ["bin/@CONDA_TRIPLE@-*", "@CONDA_TRIPLE@/bin", "@CONDA_TRIPLE@/lib", lib/gcc/@CONDA_TRIPLE@,
            libexec/gcc/@CONDA_TRIPLE@, "lib/libz*.so.*", "share/gcc-*"]
  exclude: null
