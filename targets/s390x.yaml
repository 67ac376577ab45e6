schema: 1
triple: s390x-unknown-linux-gnu
names: {debian: s390x, multiarch: s390x-linux-gnu, rpm: s390x, conda: linux-s390x, oci: s390x}
elf: {machine: 22, bits: 64, endian: big, loader: /lib/ld64.so.1, page_size: 4096}
cpu:
  levels: [z196, zEC12, z13, z14, z15, z16]
qemu:
  name: s390x
  newest: max
# Before 2.4, its long double had 64 bits.
glibc: {first: 2.2, oldest_derived: 2.4}
variables:
  LLVM_BACKEND: SystemZ
  RUST_TRIPLE: s390x-unknown-linux-gnu
  CMAKE_PROCESSOR: s390x
  MESON_FAMILY: s390x
  CONDA_TRIPLE: s390x-conda-linux-gnu
