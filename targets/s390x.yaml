schema: 1
triple: s390x-unknown-linux-gnu
names: {debian: s390x, multiarch: s390x-linux-gnu, rpm: s390x, conda: linux-s390x, oci: s390x}
elf: {machine: 22, bits: 64, endian: big, loader: /lib/ld64.so.1, page_size: 4096}
cpu:
  levels: [z196, zEC12, z13, z14, z15, z16]
qemu:
  name: s390x
  newest: max
# Before glibc 2.4, long double had 64 bits on this machine.
glibc:
  first: 2.2
  oldest_derived: 2.4
  oldest: 2.12
  sysroots: {2.31: debian-11-cross, 2.36: debian-12, 2.41: debian-13}
  derive_from: [2.31, 2.36, 2.41]
musl:
  loader: /lib/ld-musl-s390x.so.1
  variables: {RUST_TRIPLE: s390x-unknown-linux-musl, LACKS_SANITIZERS: "true"}
variables:
  LLVM_BACKEND: SystemZ
  RUST_TRIPLE: s390x-unknown-linux-gnu
  CMAKE_PROCESSOR: s390x
  MESON_FAMILY: s390x
  CONDA_TRIPLE: s390x-conda-linux-gnu
  KERNEL_ARCH: s390
