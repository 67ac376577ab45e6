schema: 1
name: hello
description: A program for CentOS 7 on 64-bit ARM, built and tested in the toolchain's image
extends: centos7-aarch64-prebuilt
release:
  source: src
  command: |
    cmake -B build -G Ninja -DCMAKE_BUILD_TYPE=Release
    cmake --build build
    ctest --test-dir build --no-tests=error
    cmake --install build --prefix "$PWD" --strip
  collect: [bin]
