schema: 1
extends: gcc-prebuilt
packages:
  packages: [gcc_bootstrap_@CONDA@=@VERSION@]
  dependencies: false
  include: ["bin/@CONDA_TRIPLE@-*", "@CONDA_TRIPLE@/bin", "@CONDA_TRIPLE@/lib", lib/gcc/@CONDA_TRIPLE@,
            libexec/gcc/@CONDA_TRIPLE@, "lib/libz*.so.*"]
  exclude: null
