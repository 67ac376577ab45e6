# What 'init --release' writes for the first build system of which one file is there.
cmake:
  files: [CMakeLists.txt]
  release: |
    command: |
      cmake -B /tmp/build -DCMAKE_BUILD_TYPE=Release
      cmake --build /tmp/build
      ctest --test-dir /tmp/build --output-on-failure
      cmake --install /tmp/build --prefix "$PWD/dist"
    collect: [dist]
meson:
  files: [meson.build]
  release: |
    command: |
      meson setup /tmp/build --buildtype=release --prefix=/usr --libdir=lib --wrap-mode=nodownload
      meson test -C /tmp/build --print-errorlogs
      meson install -C /tmp/build --destdir "$PWD/dist"
    root: dist
autotools:
  files: [configure, configure.ac]
  release: |
    command: |
      [ -e configure ] || autoreconf --install
      ./configure --prefix=/usr --sysconfdir=/etc --localstatedir=/var
      make
      make install DESTDIR="$PWD/dist"
    root: dist
make:
  files: [GNUmakefile, Makefile, makefile]
  release: |
    command: |
      make CC="$CC" CXX="$CXX" AR="$AR" PREFIX=/usr prefix=/usr
      make CC="$CC" CXX="$CXX" AR="$AR" PREFIX=/usr prefix=/usr install DESTDIR="$PWD/dist"
    root: dist
