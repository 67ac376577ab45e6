# Raspbian's port, for the Pi Zero and Pi 1.
schema: 1
triple: armv6l-unknown-linux-gnueabihf
names: {debian: armhf, multiarch: arm-linux-gnueabihf, rpm: armv6hl, oci: arm, oci_variant: v6}
elf: {machine: 40, bits: 32, endian: little, loader: /lib/ld-linux-armhf.so.3, page_size: 4096}
cpu:
  levels: [armv6, armv6k, armv6kz]
  # Every Pi has armv6kz, and Clang's atomics need it.
  of_names: armv6kz
  fpus: [vfpv2, vfp]
qemu:
  name: arm
  models:
    armv6 vfp: arm1176
    armv6 vfpv2: arm1176
    armv6kz vfpv2: arm1176
  newest: max
  image: arm1176
glibc:
  first: 2.4
  ifunc: 2.14
  oldest: 2.13
  sysroots: {2.31: source, 2.36: source, 2.41: source}
  derive_from: [2.31, 2.36, 2.41]
musl:
  loader: /lib/ld-musl-armhf.so.1
  # LLVM's sanitizers name stat64, which musl's headers leave out.
  variables: {RUST_TRIPLE: arm-unknown-linux-musleabihf, SANITIZER_FLAGS: [-D_LARGEFILE64_SOURCE]}
variables:
  LLVM_BACKEND: ARM
  RUST_TRIPLE: arm-unknown-linux-gnueabihf
  CMAKE_PROCESSOR: armv6l
  MESON_FAMILY: arm
  CONAN_ARCH: armv6
  GCC_FPU: [--with-float=hard, --with-fpu=@DEFAULT_FPU@]
  CLANG_CPU: [-march=@CPU@, -mfpu=@FPU@]
  # LLVM's OpenMP knows armv6kz only by GCC's macro.
  OPENMP_FLAGS: [-D__ARM_ARCH_6ZK__]
  # Debian's armhf is ARMv7, and compiles to Thumb-2.
  GLIBC_BUILT_BY: own-helpers
  GLIBC_CPU: [-marm, -march=@CPU@, -mfpu=@FPU@]
  KERNEL_ARCH: arm
  COMPILER_RT_MACHINE: arm
