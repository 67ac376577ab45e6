# GCC 14 and binutils 2.40, built from source.
schema: 1
binutils:
  version: 2.40
  configure:
    - --enable-lto
    - --enable-plugins
    - --enable-threads
    - --with-pic
    - --enable-gold
    - --enable-ld=default
    - --enable-deterministic-archives
    - --disable-werror
gcc:
  version: 14.2.0
  languages: [c, c++, fortran, lto]
  configure:
    - --enable-lto
    - --enable-plugin
    - --enable-threads=posix
    - --disable-multilib
    - --disable-werror
