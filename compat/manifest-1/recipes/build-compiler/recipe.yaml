schema: 1
packages:
  repositories: [{type: conda, mirror: conda-forge}]
  packages: [gxx_impl_linux-64=14.3, sysroot_linux-64=2.17]
  exclude: ["lib/gcc/*/*/specs", share, "*/sysroot/usr/share", "*/sysroot/usr/lib64/locale"]
  prefix: /opt/build-compiler
steps:
  install:
    name: build compiler
    for_any_host: true
    root: [{use: packages, at: opt/build-compiler}]
