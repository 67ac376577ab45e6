# CentOS 7's own glibc as conda-forge packs it, less what no compiler or linker reads.
schema: 1
target:
  glibc: 2.17
sysroot:
  repositories:
    - {type: conda, mirror: conda-forge}
  dependencies: false
  exclude: [bin, sbin, usr/bin, usr/sbin, usr/libexec, usr/share, "lib*/locale", "usr/lib*/locale"]
