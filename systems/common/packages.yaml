# What the audit knows of .deb and .rpm packages and of wheels. Names are shell patterns.

# A package that is for every machine says one of these.
for_any_machine: [all, noarch, any]
# Architectures that targets/ has under another name.
machines:
  i686: [i486, i586, athlon, geode, pentium3, pentium4]
  x86_64: [x86_64_v2, x86_64_v3, x86_64_v4, ia32e]
  armv5: [armv5tl, armv5tejl]
  armv7: [armv7hnl, armv8l, armv8hl]
  ppc64: [ppc64p7]
# Tags of wheels for systems that run no ELF file.
without_elf: [macosx_*, ios_*, win32, win_*]

# Folders whose files the package's own machine runs or loads.
in_use: "^((usr/(local/)?)?(s?bin|games|lib|lib64|lib/[^/]+-linux-[^/]+)|opt/.+/bin)/[^/]+$"
# Paths of files that may be for another machine: cross compilers' libraries, firmware, debug files and samples.
for_others: "^usr/[^/]+-[^/]+/|^usr/(src|share/doc|lib/debug|lib/gcc[^/]*)/|(^|/)(lib[xno]?32|boot|firmware|u-boot|grub|syslinux|opensbi|qemu|rustlib|prebuilds|testdata|tests?|examples)/"

# The epoch of each known package that has one, as in zlib1g 1:1.2.13.
epochs: {zlib1g: 1, libgcc1: 1}

# Packages that the installer itself needs, so that no conflict can remove them.
always_installed:
  deb: [libc6, libgcc-s1, libstdc++6, zlib1g]
  rpm: [glibc, libgcc, libstdc++, zlib]

# Packages whose libraries are all known. `versions` is the family of symbol versions that follows the
# package's own, and `since` has the package's version where the two differ. `first` is the oldest release with
# that package's name.
known:
  - packages: [libc6, libc6.1, libc6-i386, libc6-amd64, libc6-x32, glibc]
    is_libc: true
    versions: GLIBC
  - packages: [libgcc-s1, libgcc1, lib32gcc-s1, libgcc]
    libraries: [libgcc_s.so.1]
    versions: GCC
  - packages: [libstdc++6, lib32stdc++6, libstdc++]
    libraries: [libstdc++.so.6]
    # From the ABI policy in libstdc++'s manual.
    since: {GLIBCXX_3.4.18: "4.8", GLIBCXX_3.4.19: "4.8", GLIBCXX_3.4.20: "4.9", GLIBCXX_3.4.21: "5", GLIBCXX_3.4.22: "6",
            GLIBCXX_3.4.23: "7", GLIBCXX_3.4.24: "7", GLIBCXX_3.4.25: "8", GLIBCXX_3.4.26: "9", GLIBCXX_3.4.27: "9",
            GLIBCXX_3.4.28: "9", GLIBCXX_3.4.29: "11", GLIBCXX_3.4.30: "12", GLIBCXX_3.4.31: "13", GLIBCXX_3.4.32: "13",
            GLIBCXX_3.4.33: "14", GLIBCXX_3.4.34: "15", CXXABI_1.3.8: "4.9", CXXABI_1.3.9: "5", CXXABI_1.3.10: "6",
            CXXABI_1.3.11: "7", CXXABI_1.3.12: "9", CXXABI_1.3.13: "11", CXXABI_1.3.14: "13", CXXABI_1.3.15: "14"}
  - packages: [zlib1g, zlib, libz1]
    libraries: [libz.so.1]
    versions: ZLIB
  - packages: [libssl3, libssl3t64]
    libraries: [libssl.so.3, libcrypto.so.3]
    versions: OPENSSL
    first: 3.0.0
  - packages: [adduser, bash, ca-certificates, init-system-helpers, lsb-base, musl, tzdata,
               "rpmlib(*)", "rtld(*)", "config(*)", "user(*)", "group(*)"]
