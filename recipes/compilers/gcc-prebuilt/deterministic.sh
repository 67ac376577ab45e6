#!/bin/sh
# conda-forge's ar, ranlib, strip and objcopy write the clock and the user into archives, unless they are told not to.
rs_self=$(readlink -f -- "$0")
rs_real=${rs_self%/*}/../libexec/${rs_self##*/}

# With -D, ar refuses the modifier u, which libtool passes. It means nothing without dates, so drop it.
case $rs_real:${1-} in
*-ar:--* | *-ar:*U* | *-ar:*[!a-zA-Z-]*) ;;
*-ar:*u*) rs_modifiers=${1%%u*}${1#*u} && shift && set -- "$rs_modifiers" "$@" ;;
esac
exec "$rs_real" -D "$@"
