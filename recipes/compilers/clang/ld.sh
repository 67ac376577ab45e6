#!/bin/sh
# Wraps Clang's linker for @TRIPLE@, because Clang's configuration file cannot tell a program from a shared library.
rs_top=${0%/*}/../..
# shellcheck source=recipes/linking/read-link.sh
. "$rs_top/libexec/@TRIPLE@-read-link"

rs_find_linker "${0##*/}" "${0##*/}"

rs_kind=program rs_has_output='' rs_takes=shared rs_runtimes='' rs_has_libc='' rs_last=''
note_word() {
  rs_note_exports "$1"
  case $1 in
  -o) rs_has_output=true ;;
  -r | --relocatable) rs_kind=object ;;
  -shared | --shared) rs_kind=library ;;
  -static) rs_takes=static && { [ $rs_kind != program ] || rs_kind=static; } ;;
  -Bstatic | --Bstatic) rs_takes=static ;;
  -Bdynamic | --Bdynamic) rs_takes=shared ;;
  -lc) rs_has_libc=true ;;
  -lc++ | -lstdc++ | -lomp | -lgomp | -lgfortran) [ $rs_takes = static ] || rs_runtimes="$rs_runtimes lib${1#-l}" ;;
  # An old glibc's start-up file for profiling is not position-independent.
  */gcrt1.o) rs_last=--no-pie ;;
  esac
}
rs_each_word note_word "$@"
if [ -z "$rs_has_output" ] || [ $rs_kind = object ]; then
  rs_run "$rs_real" "$@"
  exit
fi

# The runtimes are in GCC's folder or in LLVM's.
for rs_folder in "$rs_top"/lib/gcc/@TRIPLE@/* "$rs_top/lib/@TRIPLE@"; do
  case $rs_kind in
  program)
    for rs_file in "$rs_folder"/*.exports; do
      [ ! -e "$rs_file" ] || { set -- --dynamic-list "$rs_file" "$@" && rs_exports=true; }
    done
    ;;
  library)
    set -- -L "$rs_folder/for-shared" "$@"
    for rs_runtime in $rs_runtimes; do
      rs_file=$rs_folder/for-shared/$rs_runtime.names
      [ ! -e "$rs_file" ] || set -- "@$rs_file" "$@"
    done
    ;;
  esac
done

# libatomic must come before compiler-rt's builtins, which have a private copy of its functions.
if [ -n "$rs_has_libc" ] && [ -e "$rs_top/lib/@TRIPLE@/libatomic.a" ] && [ $rs_kind != static ]; then set -- -latomic "$@"; fi
if [ $rs_kind = library ]; then
  # A shared library that links a runtime statically must not export that runtime's symbols.
  set -- --exclude-libs=libc++.a,libstdc++.a,libomp-alone.a,libgomp.a,libgfortran.a "$@"
  # shellcheck disable=SC2016
  [ -z "$rs_runtimes" ] || set -- -rpath '$ORIGIN' "$@"
fi
# Make lld behave as GNU ld does.
[ "${0##*/}" != ld.lld ] || set -- -z nostart-stop-gc --undefined-version "${0%/*}/old-constructors.ld" "$@"
rs_link "$rs_real" @LINK_DEFAULTS@ "$@" ${rs_last:+"$rs_last"}
