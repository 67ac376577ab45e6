schema: 1
triple: i686-unknown-linux-gnu
names: {debian: i386, multiarch: i386-linux-gnu, rpm: i686, oci: "386", aliases: [x86]}
elf: {machine: 3, bits: 32, endian: little, loader: /lib/ld-linux.so.2, page_size: 4096}
cpu:
  levels: [i686, pentium3, pentium4]
qemu:
  name: i386
  models: {i686: pentium2, pentium3: pentium3}
  newest: max
glibc:
  first: 2.0
  oldest: 2.12
  sysroots: {2.31: debian-11, 2.36: debian-12, 2.41: debian-13}
  derive_from: [2.31, 2.36, 2.41]
musl:
  loader: /lib/ld-musl-i386.so.1
  # LLVM's sanitizers name stat64, which musl's headers leave out.
  variables: {RUST_TRIPLE: i686-unknown-linux-musl, SANITIZER_FLAGS: [-D_LARGEFILE64_SOURCE]}
variables:
  LLVM_BACKEND: X86
  RUST_TRIPLE: i686-unknown-linux-gnu
  CMAKE_PROCESSOR: i686
  MESON_FAMILY: x86
  BAZEL_CPU: x86_32
  CONAN_ARCH: x86
  # Clang's own default is the Pentium 4.
  CLANG_CPU: -march=@CPU@
  FLOAT128_FLAGS: [-DMODE=tf]
  # The sanitizers use MMX for atomics, which of this family only the Pentium Pro lacks.
  NEWER_RUNTIMES: ["lib*san.*", "libclang_rt.*san*"]
  CROSS_TRIPLE: i686-linux-gnu
  KERNEL_ARCH: x86
