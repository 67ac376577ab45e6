schema: 1
triple: x86_64-unknown-linux-gnu
names: {debian: amd64, multiarch: x86_64-linux-gnu, rpm: x86_64, conda: linux-64, oci: amd64, aliases: [x86-64]}
elf: {machine: 62, bits: 64, endian: little, loader: /lib64/ld-linux-x86-64.so.2, page_size: 4096}
cpu:
  levels: [x86-64, x86-64-v2, x86-64-v3, x86-64-v4]
qemu:
  name: x86_64
  models:
    x86-64: qemu64,-pni,-cx16,-lahf-lm
    x86-64-v2: Nehalem
  newest: max
glibc: {first: 2.2.5}
variables:
  LLVM_BACKEND: X86
  RUST_TRIPLE: x86_64-unknown-linux-gnu
  CMAKE_PROCESSOR: x86_64
  MESON_FAMILY: x86_64
  CONDA_TRIPLE: x86_64-conda-linux-gnu
