#!/bin/sh
# Wraps GCC's linkers for @TRIPLE@. GNU ld follows run paths to find a shared library's dependencies, but only inside
# the sysroot. This adds the run paths outside it, as a native linker would, because libtool relies on that.
# It is called from the folder of GCC's own programs.
rs_top=${0%/*}/../../../..
# shellcheck source=recipes/linking/read-link.sh
. "$rs_top/libexec/@TRIPLE@-read-link"

rs_name=${0##*/}
[ "$rs_name" != ld ] || rs_name=ld.bfd
# The machine's own lld or mold serves every target.
case $rs_name in ld.lld | ld.mold) rs_find_linker "$rs_name" "$rs_name" ;; *) rs_find_linker "$rs_name" "@TRIPLE@-$rs_name" ;; esac

rs_line='
'
rs_previous='' rs_folders='' rs_names='' rs_files='' rs_paths=: rs_facts=''

add_run_path() {
  IFS=:
  for rs_folder in $1; do
    case $rs_paths in *":$rs_folder:"*) continue ;; esac
    case $rs_folder in /*) [ -d "$rs_top/@TRIPLE@/sysroot$rs_folder" ] || rs_paths=$rs_paths$rs_folder: ;; esac
  done
  IFS=$rs_line
}

note_word() {
  rs_note_exports "$1"
  case $rs_previous in
  -L | -l) set -- "$rs_previous$1" ;;
  -rpath | --rpath) set -- "-rpath=$1" ;;
  -o | -soname | -h | -plugin | -plugin-opt | -dynamic-linker) set -- - ;;
  esac
  rs_previous=$1
  case $1 in
  -shared | -lstdc++) rs_facts="$rs_facts $1 " ;;
  -*version-script* | -*-symver | -T | --script*) rs_facts="$rs_facts versions " ;;
  esac
  case $1 in
  -L*/../*/sysroot/* | -L*/lib/gcc/*) ;;
  -L?*) rs_folders=$rs_folders$rs_line${1#-L} ;;
  -l:*.so | -l:*.so.*) rs_names=$rs_names$rs_line${1#-l:} ;;
  -l?*) rs_names=$rs_names${rs_line}lib${1#-l}.so ;;
  -rpath=* | --rpath=*) add_run_path "${1#*=}" ;;
  -*) ;;
  *.so | *.so.*) rs_files=$rs_files$rs_line$1 ;;
  esac
}

add_files() {
  for rs_folder in $1; do
    for rs_name in $rs_names; do
      [ ! -f "$rs_folder/$rs_name" ] || rs_files=$rs_files$rs_line$rs_folder/$rs_name
    done
  done
}

set -f
IFS=$rs_line
rs_each_word note_word "$@"
add_files "$rs_folders"
# Each round reads the libraries that the last one found.
rs_seen='' rs_lenient=''
while [ -n "$rs_files" ]; do
  rs_names=
  # shellcheck disable=SC2086
  for rs_entry in $("$rs_top/bin/@TRIPLE@-readelf" -d -- $rs_files 2>/dev/null); do
    case $rs_entry in *'['*']') rs_value=${rs_entry#*\[} rs_value=${rs_value%]} ;; *) continue ;; esac
    case $rs_entry in
    *'(RPATH)'* | *'(RUNPATH)'*) add_run_path "$rs_value" ;;
    *'(NEEDED)'*)
      # The system's own C++ library needs a libstdc++ that the sysroot may lack.
      [ "$rs_value" != libstdc++.so.6 ] || rs_lenient=--allow-shlib-undefined
      case $rs_seen in *"/$rs_value/"*) continue ;; esac
      rs_seen=$rs_seen/$rs_value/ rs_names=$rs_names$rs_line$rs_value
      ;;
    esac
  done
  rs_files=
  IFS=:$rs_line
  add_files "${rs_paths#:}"
  IFS=$rs_line
done

# own-errors.map cannot be combined with a user's version script, which usually hides the same symbols anyway.
case $rs_facts in
*' versions '*) ;;
*' -shared '*' -lstdc++ '*) set -- --version-script "$rs_top/libexec/own-errors.map" "$@" ;;
esac

rs_paths=${rs_paths#:}
rs_link "$rs_real" ${rs_lenient:+"$rs_lenient"} "$@" ${rs_paths:+"-rpath-link=${rs_paths%:}"}
