description: conda-forge's copy of an Enterprise Linux
extends: common/conda-sysroot.yaml
sysroot:
  packages: [sysroot_@CONDA@=@SYSROOT_GLIBC@]
  # For the kernel's headers.
  dependencies: true
  subdirectory: @CONDA_TRIPLE@/sysroot
