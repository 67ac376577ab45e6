# Debian's armel: no FPU, so floating point is done in software.
schema: 1
triple: armv5tel-unknown-linux-gnueabi
names: {debian: armel, multiarch: arm-linux-gnueabi, rpm: armv5tel, oci: arm, oci_variant: v5, aliases: [armv5te, armv5l]}
elf: {machine: 40, bits: 32, endian: little, loader: /lib/ld-linux.so.3, page_size: 4096}
cpu:
  levels: [armv5te]
qemu:
  name: arm
  newest: arm926
  image: arm926
glibc:
  first: 2.4
  ifunc: 2.14
  oldest: 2.13
  sysroots: {2.31: source, 2.36: debian-12, 2.41: debian-13}
  derive_from: [2.31, 2.36, 2.41]
variables:
  LLVM_BACKEND: ARM
  RUST_TRIPLE: armv5te-unknown-linux-gnueabi
  CMAKE_PROCESSOR: armv5tel
  MESON_FAMILY: arm
  CONAN_ARCH: armv5el
  GCC_FPU: [--with-float=soft]
  GLIBC_CPU: [-march=@CPU@]
  CLANG_CPU: [-march=@CPU@, -mfloat-abi=soft]
  KERNEL_ARCH: arm
  COMPILER_RT_MACHINE: armv5te
