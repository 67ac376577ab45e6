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
  - yaml-cpp
  - zydis

  # The two programs that rootsmith starts, and what they need.
  - name: libcap
    version: 2.75
    licence: BSD-3-Clause OR GPL-2.0-only
    cpe: libcap_project:libcap
    needs: []
    source: {mirror: debian, path: pool/main/libc/libcap2/libcap2_2.75.orig.tar.xz,
             sha256: de4e7e064c9ba451d5234dd46e897d7c71c96a9ebf9a0c445bc04f4742d83632}
    build: script
    script: make -C libcap install-static-cap CC="$CC" AR="$AR" RANLIB="$RANLIB" BUILD_CC="$CC_FOR_BUILD" lib="$LIBDIR" prefix=/usr
  - name: bubblewrap
    version: 0.12.0
    licence: LGPL-2.0-or-later
    cpe: projectatomic:bubblewrap
    needs: [libcap]
    source: {mirror: debian, path: pool/main/b/bubblewrap/bubblewrap_0.12.0.orig.tar.xz,
             sha256: 9760d007363e3abba7c747489910f9f82d9fca53ba3bd3282e396fa3c97a3314}
    build: script
    # With the toolchain's own start-up files, a sandbox would take bwrap itself for a target program.
    script: |
      meson setup --buildtype=release --prefix=/usr -Dauto_features=disabled -Dtests=false \
        -Dc_link_args="-B$($CC -print-sysroot)/usr/lib64" /build/obj
      ninja -C /build/obj -j1 install
  - name: libgpg-error
    version: 1.51
    licence: LGPL-2.1-or-later
    needs: []
    source: {mirror: debian, path: pool/main/libg/libgpg-error/libgpg-error_1.51.orig.tar.bz2,
             sha256: be0f1b2db6b93eed55369cdf79f19f72750c8c7c39fc20b577e724545427e6b2}
    build: autotools
    flags: [--disable-shared, --disable-doc, --disable-languages, --disable-nls, --disable-tests]
  - &for-gnupg
    name: libgcrypt
    version: 1.11.0
    licence: LGPL-2.1-or-later
    cpe: gnupg:libgcrypt
    needs: [libgpg-error]
    source: {mirror: debian, path: pool/main/libg/libgcrypt20/libgcrypt20_1.11.0.orig.tar.bz2,
             sha256: 09120c9867ce7f2081d6aaa1775386b98c2f2f246135761aae47d81f58685b9c}
    build: script
    script: |
      GPGRT_CONFIG=$PREFIX/$TARGET/sysroot/usr/bin/gpgrt-config ./configure --build="$BUILD" --prefix=/usr --libdir="/usr/$LIBDIR" "$@"
      make install
    flags: [--disable-shared, --disable-doc, --disable-asm, --disable-jent-support]
  - <<: *for-gnupg
    name: libassuan
    version: 3.0.2
    cpe: gnupg:libassuan
    source: {mirror: debian, path: pool/main/liba/libassuan/libassuan_3.0.2.orig.tar.bz2,
             sha256: d2931cdad266e633510f9970e1a2f346055e351bb19f9b78912475b8074c36f6}
    flags: [--disable-shared, --disable-doc]
  - <<: *for-gnupg
    name: libksba
    version: 1.6.7
    licence: LGPL-3.0-or-later OR GPL-2.0-or-later
    cpe: gnupg:libksba
    source: {mirror: debian, path: pool/main/libk/libksba/libksba_1.6.7.orig.tar.bz2,
             sha256: cf72510b8ebb4eb6693eef765749d83677a03c79291a311040a5bfd79baab763}
    flags: [--disable-shared, --disable-doc]
  - name: npth
    version: 1.8
    licence: LGPL-2.1-or-later
    needs: []
    source: {mirror: debian, path: pool/main/n/npth/npth_1.8.orig.tar.bz2,
             sha256: 8bd24b4f23a3065d6e5b26e98aba9ce783ea4fd781069c1b35d149694e90ca3e}
    build: autotools
    flags: [--disable-shared, --disable-tests]
  - name: gnupg
    version: 2.4.7
    licence: GPL-3.0-or-later
    cpe: gnupg:gnupg
    needs: [libassuan, libgcrypt, libksba, npth, zlib]
    source: {mirror: debian, path: pool/main/g/gnupg2/gnupg2_2.4.7.orig.tar.bz2,
             sha256: 7b24706e4da7e0e3b06ca068231027401f238102c41c909631349dcc3b85eb46}
    build: script
    script: |
      GPGRT_CONFIG=$PREFIX/$TARGET/sysroot/usr/bin/gpgrt-config ./configure --build="$BUILD" --prefix=/usr --disable-nls
      for folder in common regexp; do make -C $folder; done
      make -C kbx libkeybox.a
      make -C g10 gpgv
      install -Dt "$DESTDIR/usr/bin" g10/gpgv

release:
  source: ..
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
