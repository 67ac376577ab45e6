# What 'init --release' writes for the first build system of which one file is there, with the text in `holding`.
# Plain 'init' writes `wheels` too. The spec gets the `tool` of each that is there.
maturin:
  files: [pyproject.toml]
  holding: maturin
  tool: rust
  wheels: &wheels |
    python: [3.11, 3.13]
    exclude: [build, target, .venv]
    # test: pytest
setuptools-rust:
  {files: [pyproject.toml], holding: setuptools-rust, tool: rust, wheels: *wheels}
python:
  {files: [pyproject.toml], holding: "[build-system]", wheels: *wheels}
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
cargo:
  files: [Cargo.toml]
  tool: rust
  release: |
    exclude: [target]
    command: |
      cargo build --release
      cd "target/$CARGO_BUILD_TARGET/release"
      find . -maxdepth 1 -type f -executable ! -name '*.so' -exec install -Dt /workspace/dist/bin {} +
      find . -maxdepth 1 -name '*.so' -exec install -Dt /workspace/dist/lib {} +
    root: dist
go:
  files: [go.mod, go.work]
  tool: go
  release: |
    command: go build -o dist/bin/ $(go list -m -f '{{.Dir}}/...')
    root: dist
make:
  files: [GNUmakefile, Makefile, makefile]
  release: |
    command: |
      make CC="$CC" CXX="$CXX" AR="$AR" PREFIX=/usr prefix=/usr
      make CC="$CC" CXX="$CXX" AR="$AR" PREFIX=/usr prefix=/usr install DESTDIR="$PWD/dist"
    root: dist
