schema: 1
triple: aarch64-unknown-linux-gnu
names: {debian: arm64, multiarch: aarch64-linux-gnu, rpm: aarch64, conda: linux-aarch64, oci: arm64}
elf: {machine: 183, bits: 64, endian: little, loader: /lib/ld-linux-aarch64.so.1, page_size: 65536}
cpu:
  levels: [armv8-a, armv8.1-a, armv8.2-a, armv8.3-a, armv8.4-a, armv8.5-a, armv8.6-a, armv8.7-a, armv8.8-a,
           armv8.9-a]
  features: [aes, bf16, crc, crypto, dotprod, f32mm, f64mm, flagm, fp, fp16, fp16fml, i8mm, ls64, lse, memtag,
             mops, pauth, predres, profile, rcpc, rdma, rng, sb, sha2, sha3, simd, sm4, ssbs, sve, sve2]
qemu:
  name: aarch64
  models:
    armv8-a: cortex-a53
    armv8-a+crc: cortex-a53
    armv8-a+crypto: cortex-a53
    armv8.1-a: cortex-a76
    armv8.2-a: cortex-a76
  newest: max
glibc:
  first: 2.17
  sysroots: {2.17: conda, 2.28: conda, 2.34: conda, 2.39: conda,
             2.31: debian-11, 2.36: debian-12, 2.41: debian-13}
  derive_from: [2.31, 2.36, 2.41]
musl:
  loader: /lib/ld-musl-aarch64.so.1
  variables: {RUST_TRIPLE: aarch64-unknown-linux-musl}
prebuilt_gcc: [14.3.0, 15.2.0]
variables:
  LLVM_BACKEND: AArch64
  RUST_TRIPLE: aarch64-unknown-linux-gnu
  CMAKE_PROCESSOR: aarch64
  MESON_FAMILY: aarch64
  CONAN_ARCH: armv8
  CONDA_TRIPLE: aarch64-conda-linux-gnu
  BUILD_GCC: 13.4
  KERNEL_ARCH: arm64
  CONTROL_FLOW_FLAGS: -mbranch-protection=standard
  # The oldest CPU can otherwise load from a wrong address.
  PORT_LINK_FLAGS: --fix-cortex-a53-843419
