schema: 1
triple: riscv64-unknown-linux-gnu
names: {debian: riscv64, multiarch: riscv64-linux-gnu, rpm: riscv64, conda: linux-riscv64, oci: riscv64}
elf: {machine: 243, bits: 64, endian: little, loader: /lib/ld-linux-riscv64-lp64d.so.1, page_size: 4096}
cpu:
  levels: [rv64gc]
qemu:
  name: riscv64
  newest: sifive-u54
glibc:
  first: 2.27
  ifunc: 2.33
  sysroots: {2.31: debian-11-cross, 2.41: debian-13}
  derive_from: [2.31, 2.41]
musl:
  loader: /lib/ld-musl-riscv64.so.1
  variables: {RUST_TRIPLE: riscv64gc-unknown-linux-musl}
variables:
  LLVM_BACKEND: RISCV
  RUST_TRIPLE: riscv64gc-unknown-linux-gnu
  CMAKE_PROCESSOR: riscv64
  MESON_FAMILY: riscv64
  KERNEL_ARCH: riscv
