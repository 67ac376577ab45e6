#!/bin/sh
# pkg-config over the sysroot and PKG_CONFIG_PATH, never the host.
# The sysroot's .pc files find their prefix by themselves.
sysroot=$(dirname -- "$(dirname -- "$(readlink -f -- "$0")")")/@TRIPLE@/sysroot
PKG_CONFIG_LIBDIR=$sysroot/usr/lib/@MULTIARCH@/pkgconfig:$sysroot/usr/lib64/pkgconfig
export PKG_CONFIG_LIBDIR="$PKG_CONFIG_LIBDIR:$sysroot/usr/lib/pkgconfig:$sysroot/usr/share/pkgconfig"
unset PKG_CONFIG_SYSROOT_DIR
exec pkg-config "$@"
