description: Debian's patched source
sysroot: {glibc: @SYSROOT_GLIBC@}
