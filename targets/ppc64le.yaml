schema: 1
triple: powerpc64le-unknown-linux-gnu
names: {debian: ppc64el, multiarch: powerpc64le-linux-gnu, rpm: ppc64le, conda: linux-ppc64le, oci: ppc64le}
elf: {machine: 21, bits: 64, endian: little, loader: /lib64/ld64.so.2, page_size: 65536}
cpu:
  levels: [power8, power9, power10]
qemu:
  name: ppc64le
  models: {power8: power8, power9: power9}
  newest: power10
glibc:
  first: 2.17
  sysroots: {2.17: conda, 2.31: debian-11-cross, 2.36: debian-12, 2.41: debian-13}
  derive_from: [2.31, 2.36, 2.41]
musl:
  loader: /lib/ld-musl-powerpc64le.so.1
  # LLVM's sanitizers read pt_regs, which musl's headers leave out.
  variables: {RUST_TRIPLE: powerpc64le-unknown-linux-musl, SANITIZER_FLAGS: [-include, asm/ptrace.h]}
variables:
  LLVM_BACKEND: PowerPC
  RUST_TRIPLE: powerpc64le-unknown-linux-gnu
  CMAKE_PROCESSOR: ppc64le
  MESON_FAMILY: ppc64
  BAZEL_CPU: ppc64le
  CONDA_TRIPLE: powerpc64le-conda-linux-gnu
  CPU_OPTION: cpu
  # These versions of glibc bring atomic floats, __builtin_cpu_supports, and 128-bit floats in two steps.
  GCC_GLIBC_STEPS: [2.17, 2.19, 2.23, 2.26, 2.32]
  PREBUILT_PIC_FORTRAN: []
  FLOAT128_FLAGS: [-DMODE=kf, -mfloat128]
  KERNEL_ARCH: powerpc
