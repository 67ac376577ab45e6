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
glibc: {first: 2.17}
variables:
  LLVM_BACKEND: PowerPC
  RUST_TRIPLE: powerpc64le-unknown-linux-gnu
  CMAKE_PROCESSOR: ppc64le
  MESON_FAMILY: ppc64
  CONDA_TRIPLE: powerpc64le-conda-linux-gnu
  CPU_OPTION: cpu
