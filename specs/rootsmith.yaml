schema: 1
name: rootsmith
description: rootsmith itself, for any Linux with glibc 2.17
extends: centos7-x86_64-prebuilt.yaml
target: {systems: [rhel7]}
# The sandbox makes calls that CentOS 7's own kernel headers do not name.
matrix:
  - name: x86_64
    sysroot: {packages: [sysroot_linux-64=2.17, kernel-headers_linux-64=5.14.0]}
  - name: aarch64
    target: {triple: aarch64-unknown-linux-gnu}
    sysroot:
      packages: [sysroot_linux-aarch64=2.17, kernel-headers_linux-aarch64=5.14.0]
      subdirectory: aarch64-conda-linux-gnu/sysroot

libraries:
  # Debian 12's compressors, so that a build from source there writes the same bytes.
  - {name: zstd, version: 1.5.4}
  - {name: libdeflate, version: 1.14}
  - {name: libarchive, patches: [../patches/libarchive/names-are-utf-8.patch]}
  - name: capstone
    flags: [-DCAPSTONE_ARCHITECTURE_DEFAULT=OFF, -DCAPSTONE_ARM_SUPPORT=ON]
  - cli11
  - curl
  - fmt
  # glibc 2.17's own elf.h has no RISC-V.
  - {name: libelf, flags: [--enable-install-elfh]}
  - libseccomp
  - libsodium
  - libsolv
  - nlohmann-json
  - name: tomlplusplus
    licence: MIT
    needs: []
    source: {package: tomlplusplus, suite: trixie}
    build: script
    script: mkdir -p "$DESTDIR/usr/include" && cp -r include/toml++ "$DESTDIR/usr/include"
  - yaml-cpp
  - zydis

  # The two programs that rootsmith starts, and what they need.
  - name: libcap
    licence: BSD-3-Clause OR GPL-2.0-only
    cpe: libcap_project:libcap
    needs: []
    source: {package: libcap2, suite: trixie}
    build: script
    script: make -C libcap install-static-cap CC="$CC" AR="$AR" RANLIB="$RANLIB" BUILD_CC="$CC_FOR_BUILD" lib="$LIBDIR" prefix=/usr
  - name: bubblewrap
    licence: LGPL-2.0-or-later
    cpe: projectatomic:bubblewrap
    needs: [libcap]
    source:
      package: bubblewrap
      suite: trixie
      without_patches:
        debian/Change-EPERM-error-message-to-show-Debian-specific-inform.patch: It points to a file of Debian's package
    build: script
    # With the toolchain's own start-up files, a sandbox would take bwrap itself for a target program.
    script: |
      meson setup --buildtype=release --prefix=/usr -Dauto_features=disabled -Dtests=false \
        -Dc_link_args="-B$($CC -print-sysroot)/usr/lib64" /build/obj
      ninja -C /build/obj -j1 install
  - name: libgpg-error
    licence: LGPL-2.1-or-later
    needs: []
    source: {package: libgpg-error, suite: trixie}
    build: autotools
    flags: [--disable-shared, --disable-doc, --disable-languages, --disable-nls, --disable-tests]
  - &for-gnupg
    name: libgcrypt
    licence: LGPL-2.1-or-later
    cpe: gnupg:libgcrypt
    needs: [libgpg-error]
    source: {package: libgcrypt20, suite: trixie}
    build: script
    script: |
      GPGRT_CONFIG=$PREFIX/$TARGET/sysroot/usr/bin/gpgrt-config ./configure --build="$BUILD" --prefix=/usr --libdir="/usr/$LIBDIR" "$@"
      make install
    flags: [--disable-shared, --disable-doc, --disable-asm, --disable-jent-support]
  - <<: *for-gnupg
    name: libassuan
    cpe: gnupg:libassuan
    source: {package: libassuan, suite: trixie}
    flags: [--disable-shared, --disable-doc]
  - <<: *for-gnupg
    name: libksba
    licence: LGPL-3.0-or-later OR GPL-2.0-or-later
    cpe: gnupg:libksba
    source: {package: libksba, suite: trixie}
    flags: [--disable-shared, --disable-doc]
  - name: npth
    licence: LGPL-2.1-or-later
    needs: []
    source: {package: npth, suite: trixie}
    build: autotools
    flags: [--disable-shared, --disable-tests]
  - name: gnupg
    licence: GPL-3.0-or-later
    cpe: gnupg:gnupg
    needs: [libassuan, libgcrypt, libksba, npth, zlib]
    source:
      package: gnupg2
      suite: trixie
      without_patches:
        debian-packaging/Build-regexp-against-debian-s-unicode-data-package.patch: It reads a file of another package
    build: script
    script: |
      GPGRT_CONFIG=$PREFIX/$TARGET/sysroot/usr/bin/gpgrt-config ./configure --build="$BUILD" --prefix=/usr --disable-nls
      for folder in common regexp; do make -C $folder; done
      make -C kbx libkeybox.a
      make -C g10 gpgv
      install -Dt "$DESTDIR/usr/bin" g10/gpgv

release:
  source: ..
  # It ships its own spec, and those that this one extends.
  include: [specs, images]
  exclude: [build, out, tests]
  command: |
    cmake -B build -G Ninja -DCMAKE_UNITY_BUILD=ON -DROOTSMITH_TESTS=OFF
    cmake --build build --parallel "$ROOTSMITH_JOBS"
    cmake --install build --prefix .
    for program in bwrap gpgv; do install -Dt libexec/rootsmith "$($CC -print-sysroot)/usr/bin/$program"; done
  # A system with only glibc has no libgcc_s.
  env: {LDFLAGS: -static-libgcc}
  collect: [bin, libexec, share]
  compression: gzip
  split_debug: true
