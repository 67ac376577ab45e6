schema: 1
triple: loongarch64-unknown-linux-gnu
names: {debian: loong64, multiarch: loongarch64-linux-gnu, rpm: loongarch64, oci: loong64}
elf: {machine: 258, bits: 64, endian: little, loader: /lib64/ld-linux-loongarch-lp64d.so.1, page_size: 16384}
cpu:
  levels: [loongarch64, la464]
qemu:
  name: loongarch64
  recipe: emulator-10
  # Debian's glibc uses the 128-bit vector instructions.
  models:
    loongarch64: la464,lasx=off
  newest: la464
glibc:
  first: 2.36
  ifunc: 2.37
  # lld 19 misplaces the ifunc resolvers of libc.a when it relaxes them, so its static programs crash.
  clang: 22.1.8
  # Debian's own build uses vector instructions, and would put them into static programs.
  sysroots: {2.41: source}
  derive_from: [2.41]
musl:
  loader: /lib/ld-musl-loongarch64.so.1
  variables: {RUST_TRIPLE: loongarch64-unknown-linux-musl}
variables:
  LLVM_BACKEND: LoongArch
  RUST_TRIPLE: loongarch64-unknown-linux-gnu
  CMAKE_PROCESSOR: loongarch64
  MESON_FAMILY: loongarch64
  BAZEL_PLATFORMS: 1.1.0
  # Clang's own default has vector instructions.
  CLANG_CPU: -march=@CPU@
  # Debian 12 has no cross compiler for LoongArch.
  GLIBC_BUILT_BY: debian-13
  KERNEL_ARCH: loongarch
