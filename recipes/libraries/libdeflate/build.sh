# shellcheck shell=bash
CFLAGS="$CFLAGS -fPIC" make install PREFIX=/usr LIBDIR="/usr/$LIBDIR" "$@"
