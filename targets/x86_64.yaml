schema: 1
triple: x86_64-unknown-linux-gnu
names: {debian: amd64, multiarch: x86_64-linux-gnu, rpm: x86_64, conda: linux-64, oci: amd64, aliases: [x86-64]}
elf: {machine: 62, bits: 64, endian: little, loader: /lib64/ld-linux-x86-64.so.2, page_size: 4096}
cpu:
  levels: [x86-64, x86-64-v2, x86-64-v3, x86-64-v4]
qemu:
  name: x86_64
  # QEMU 7.2 gives a signal handler a stack that is 8 bytes off.
  recipe: emulator-10-or-7
  models:
    x86-64: qemu64,-pni,-cx16,-lahf-lm
    x86-64-v2: Nehalem
  newest: max
glibc:
  first: 2.2.5
  oldest: 2.12
  sysroots: {2.12: conda, 2.17: conda, 2.28: conda, 2.34: conda, 2.39: conda,
             2.31: debian-11, 2.36: debian-12, 2.41: debian-13}
  derive_from: [2.31, 2.36, 2.41]
musl:
  loader: /lib/ld-musl-x86_64.so.1
  variables: {RUST_TRIPLE: x86_64-unknown-linux-musl}
prebuilt_gcc: [14.3.0, 15.2.0]
variables:
  LLVM_BACKEND: X86
  RUST_TRIPLE: x86_64-unknown-linux-gnu
  CMAKE_PROCESSOR: x86_64
  MESON_FAMILY: x86_64
  CONDA_TRIPLE: x86_64-conda-linux-gnu
  BUILD_GCC: 14.3
  PREBUILT_PIC_FORTRAN: []
  CROSS_PACKAGE: x86-64-linux-gnu
  KERNEL_ARCH: x86
  CONTROL_FLOW_FLAGS: -fcf-protection=full
