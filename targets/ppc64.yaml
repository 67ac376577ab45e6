# Big-endian POWER, with the first ELF ABI, as RHEL 6 and 7 and Debian have it.
schema: 1
triple: powerpc64-unknown-linux-gnu
names: {debian: ppc64, multiarch: powerpc64-linux-gnu, rpm: ppc64, oci: ppc64}
elf: {machine: 21, bits: 64, endian: big, loader: /lib64/ld64.so.1, page_size: 65536}
cpu:
  levels: [power4, power5, power6, power7, power8, power9, power10]
qemu:
  name: ppc64
  # On QEMU 7.2, libm's mffscrn traps before the POWER9, where a real CPU runs it as mffs.
  recipe: emulator-10
  # On QEMU's 970 and POWER5, dcbz clears less than it tells glibc, which breaks memset. It has no POWER6.
  models: {power4: power7, power5: power7, power6: power7, power7: power7, power8: power8, power9: power9}
  newest: power10
# Before glibc 2.4, long double had 64 bits on this machine.
glibc:
  first: 2.3
  oldest_derived: 2.4
  oldest: 2.12
  # Debian's packages for cross compilers have no character sets and no locale.
  sysroots: {2.31: source, 2.36: source, 2.41: source}
  derive_from: [2.31, 2.36, 2.41]
variables:
  LLVM_BACKEND: PowerPC
  RUST_TRIPLE: powerpc64-unknown-linux-gnu
  CMAKE_PROCESSOR: ppc64
  MESON_FAMILY: ppc64
  BAZEL_CPU: ppc
  CPU_OPTION: cpu
  GCC_GLIBC_STEPS: [2.4, 2.11, 2.19, 2.23]
  CLANG_UNFIT: lld links only the second ELF ABI
  FIRST_GCC: 14.3.0
  KERNEL_ARCH: powerpc
  # These members of libgcc serve __float128, so only code that is built for VSX calls them.
  NEWER_RUNTIMES: ["libgcc.a(*k[fc]*.o)", "libgcc.a(sfp-exceptions.o)"]
