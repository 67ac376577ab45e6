#!/bin/sh
# Called as gcc, go or the like, from a folder that 'activate' puts on PATH. It runs the next one on PATH.
rs_top=$(dirname -- "$(dirname -- "$(readlink -f -- "$0")")")
rs_name=${0##*/}

# Skips all folders of PATH up to ours. A wrapper in one of them, such as ccache's, may be what called this script.
find_next() {
  IFS=:
  rs_found=
  for rs_folder in $PATH; do
    case $rs_folder in
    */libexec/before/*) rs_found= ;;
    *) [ -n "$rs_found" ] || [ ! -x "$rs_folder/$rs_name" ] || rs_found=$rs_folder/$rs_name ;;
    esac
  done
  [ -z "$rs_found" ] || { echo "$rs_found" && return; }
  echo "$rs_name: not found on PATH. The compiler for @TRIPLE@ is \$CC." >&2
  return 127
}

builds_for_host() {
  rs_builds=false
  for rs_word in "$@"; do
    case $rs_word in
    -E | -M | -MM | -fsyntax-only | -target | --target=*) return 1 ;;
    -o* | *.[cCsSfFo] | *.cc | *.cpp | *.cxx | *.[fF]90) rs_builds=true ;;
    esac
  done
  $rs_builds
}

is_meant_for_host() {
  case " ${CC-} ${CXX-} ${FC-} " in *" $rs_name "*) return 1 ;; esac
  case " ${CC_FOR_BUILD-} ${CXX_FOR_BUILD-} ${HOST_CC-} ${HOST_CXX-} " in *" $rs_name "*) return 0 ;; esac
  return 1
}

rs_real=$(find_next) || exit
if [ "$rs_name" = go ]; then
  # The sysroot may have changed since 'activate'.
  export CGO_LDFLAGS="${CGO_LDFLAGS--O2 -g}"
  CGO_LDFLAGS="$(printf %s "$CGO_LDFLAGS" | sed 's/ *-DROOTSMITH_SYSROOT=[^ ]*//') -DROOTSMITH_SYSROOT=$("$rs_top/libexec/@TRIPLE@-identity")"
  CGO_LDFLAGS=${CGO_LDFLAGS# }
  # Go tries each flag of the linker, and takes "unknown" in Clang's name for a refusal.
  [ "${CXX-}" != @TRIPLE@-clang++ ] || CXX=@TRIPLE_WITHOUT_VENDOR@-clang++
elif builds_for_host "$@" && ! is_meant_for_host; then
  echo "$rs_name: warning: this builds for this machine, and not for @TRIPLE@." \
    "If a makefile sets CC, call make CC=\"\$CC\" CXX=\"\$CXX\". A program for the build itself takes \$CC_FOR_BUILD." >&2
fi
exec "$rs_real" "$@"
