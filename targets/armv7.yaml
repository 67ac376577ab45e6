schema: 1
triple: armv7l-unknown-linux-gnueabihf
names: {debian: armhf, multiarch: arm-linux-gnueabihf, rpm: armv7hl, oci: arm, oci_variant: v7,
        aliases: [arm, armhf, armv7a]}
elf: {machine: 40, bits: 32, endian: little, loader: /lib/ld-linux-armhf.so.3, page_size: 4096}
cpu:
  levels: [armv7-a, armv7ve]
  fpus: [vfpv3-d16, vfpv3, vfpv4-d16, vfpv4, neon, neon-vfpv4]
qemu:
  name: arm
  models:
    armv7-a vfpv3-d16: cortex-a8,neon=off
    armv7-a vfpv3: cortex-a8,neon=off
    armv7-a neon: cortex-a8
  newest: max
glibc:
  first: 2.4
  ifunc: 2.14
  oldest: 2.13
  sysroots: {2.31: debian-11, 2.36: debian-12, 2.41: debian-13}
  derive_from: [2.31, 2.36, 2.41]
musl:
  loader: /lib/ld-musl-armhf.so.1
  # LLVM's sanitizers name stat64, which musl's headers leave out.
  variables: {RUST_TRIPLE: armv7-unknown-linux-musleabihf, SANITIZER_FLAGS: [-D_LARGEFILE64_SOURCE]}
variables:
  LLVM_BACKEND: ARM
  RUST_TRIPLE: armv7-unknown-linux-gnueabihf
  CMAKE_PROCESSOR: armv7l
  MESON_FAMILY: arm
  BAZEL_CPU: armv7
  CONAN_ARCH: armv7hf
  GCC_FPU: [--with-float=hard, --with-fpu=@DEFAULT_FPU@]
  CLANG_CPU: [-march=@CPU@, -mfpu=@FPU@]
  KERNEL_ARCH: arm
  COMPILER_RT_MACHINE: arm
