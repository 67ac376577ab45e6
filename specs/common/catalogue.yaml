# What a spec's versions mean, and what builds run with. Locks pin all of it by SHA-256.
schema: 1

# Each is the upstream tarball of a Debian source package, listed oldest first.
# Its patches are patches/NAME/VERSION/*.patch.
sources:
  binutils:
    2.40:
      repository: &bookworm {type: deb, mirror: debian, suite: bookworm, keyring: keys/debian-12.gpg}
      package: binutils
      newest_aarch64: armv8.8-a
    # This tarball has no gold.
    2.44:
      repository: &trixie {type: deb, mirror: debian, suite: trixie, keyring: keys/debian-13.gpg}
      package: binutils
      newest_aarch64: armv8.9-a
  gcc:
    12.2.0: &gcc
      repository: *bookworm
      package: gcc-12
      inner: "*/gcc-12*.tar.xz"
      exclude: ["gcc/testsuite/[a-r]*", libgo, libphobos, "libstdc++-v3/testsuite/[0-9]*"]
      needs: {gmp: 6.3.0, mpfr: 4.2.2, mpc: 1.3.1, isl: 0.27}
      newest_aarch64: armv8.8-a
    14.2.0:
      <<: *gcc
      repository: *trixie
      package: gcc-14
      inner: "*/gcc-14*.tar.xz"
      newest_aarch64: armv8.9-a
  gmp:
    6.3.0: {repository: *trixie, package: gmp}
  mpfr:
    4.2.2: {repository: *trixie, package: mpfr4}
  mpc:
    1.3.1: {repository: *trixie, package: mpclib3}
  isl:
    0.27: {repository: *trixie, package: isl}
  # Only the runtime libraries are built from it.
  llvm:
    19.1.7:
      repository: *bookworm
      package: llvm-toolchain-19
      exclude: [bolt, "clang*", flang, libc, libclc, lld, lldb, mlir, offload, openmp, polly, "*/test", "*/docs",
                "llvm/[e-t]*", llvm/unittests]
  # For libraries with 'build: llvm'.
  llvm-project:
    9.0.1: &llvm-project
      repository: {type: deb, mirror: debian, suite: bullseye, keyring: keys/debian-11.gpg}
      package: llvm-toolchain-9
      # Polly reads its test folders even with tests switched off.
      exclude: [bolt, clang-tools-extra, compiler-rt, flang, libclc, libcxx, libcxxabi, lldb, mlir, offload, openmp,
                "[!p]*/test", "[!p]*/unittests", "*/www"]
    19.1.7:
      <<: *llvm-project
      repository: *bookworm
      package: llvm-toolchain-19

tools:
  # What it compiles needs only glibc 2.17. Its specs file would give every program a run path.
  build-compiler:
    repositories: &conda-forge [{type: conda, mirror: conda-forge}]
    packages: [gxx_impl_linux-64=14.3, sysroot_linux-64=2.17]
    exclude: ["lib/gcc/*/*/specs", share, "*/sysroot/usr/share", "*/sysroot/usr/lib64/locale"]
  # Laid over the build root for libraries and LLVM's runtimes.
  build-tools:
    repositories: [*bookworm]
    packages: [cmake, meson, ninja-build, pkg-config, python3]
    exclude: [usr/share/doc, usr/share/info, usr/share/locale, usr/share/man]
  # Each at the spec's llvm.version. The packages named clang and clangxx would add a sysroot and a GCC.
  clang:
    repositories: *conda-forge
    packages: [clang-MAJOR, lld, llvm-tools]
    include: [bin, "lib/*.so*", lib/clang]
  # Only the emulators that a spec needs are included.
  emulator:
    repositories: [*bookworm]
    packages: [qemu-user-static]
    dependencies: false
  # For 'provider: prebuilt', with a package added for each language. The spec's own sysroot replaces
  # this one, which is named so that the solver takes no newer one.
  gcc:
    repositories: *conda-forge
    packages: [sysroot_PLATFORM=2.17]
    exclude: ["*/sysroot", share]
  # For 'bundle: true'. The package also holds a sysroot, and a compiler for the build machine.
  gcc-bundle:
    repositories: *conda-forge
    packages: [gcc_bootstrap_PLATFORM]
    dependencies: false
    include: ["bin/TRIPLE-*", TRIPLE/bin, TRIPLE/lib, lib/gcc/TRIPLE, libexec/gcc/TRIPLE, "lib/libz*.so.*"]

cpus:
  x86_64:
    levels: [x86-64, x86-64-v2, x86-64-v3, x86-64-v4]
  aarch64:
    levels: [armv8-a, armv8.1-a, armv8.2-a, armv8.3-a, armv8.4-a, armv8.5-a, armv8.6-a, armv8.7-a, armv8.8-a,
             armv8.9-a]
    features: [aes, bf16, crc, crypto, dotprod, f32mm, f64mm, flagm, fp, fp16, fp16fml, i8mm, ls64, lse, memtag,
               mops, pauth, predres, profile, rcpc, rdma, rng, sb, sha2, sha3, simd, sm4, ssbs, sve, sve2]
  armv7:
    levels: [armv7-a, armv7ve]
    fpus: [vfpv3-d16, vfpv3, vfpv4-d16, vfpv4, neon, neon-vfpv4]
  armv6:
    levels: [armv6, armv6k, armv6kz]
    fpus: [vfp, vfpv2]
  s390x:
    levels: [z196, zEC12, z13, z14, z15, z16]
  ppc64le:
    levels: [power8, power9, power10]
