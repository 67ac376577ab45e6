# shellcheck shell=sh
# For the scripts that stand before a linker.

# Calls the function with each further argument, and with each word of a response file.
rs_each_word() {
  rs_function=$1
  shift
  for rs_word in "$@"; do
    case $rs_word in
    @*)
      while IFS= read -r rs_word; do "$rs_function" "$rs_word"; done <<END
$(xargs printf '%s\n' 2>/dev/null <"${rs_word#@}")
END
      ;;
    *) "$rs_function" "$rs_word" ;;
    esac
  done
}

# The caller's function for each word calls this one too.
rs_archives=libgcc.a rs_before='' rs_hides_all='' rs_exports=''
rs_note_exports() {
  case $rs_before=$1 in
  *-exclude-libs=ALL) rs_hides_all=true ;;
  *=*.exports) rs_exports=true ;;
  esac
  rs_before=$1
}

rs_note_archive() {
  case $1 in
  -lstdc++ | -lc++ | -latomic | -lgomp | -lomp | -lgfortran) ;;
  -l:*.a) rs_archives=$rs_archives,${1#-l:} ;;
  -l?*) rs_archives=$rs_archives,lib${1#-l}.a ;;
  *.a) rs_archives=$rs_archives,${1##*/} ;;
  esac
}

rs_print_word() {
  case $rs_before=$1 in *-exclude-libs=ALL) set -- "${1%ALL}$rs_archives" ;; esac
  rs_before=$1
  printf '%s\n' "$1"
}

# Runs the linker. In a program, --exclude-libs=ALL would hide the runtimes from its libraries. With a
# distribution's compiler they are no archives, so it comes to mean all others.
rs_link() {
  if [ -z "$rs_hides_all" ] || [ -z "$rs_exports" ]; then exec "$@"; fi
  rs_linker=$1
  shift
  rs_each_word rs_note_archive "$@"
  rs_words=$(mktemp) || exit
  trap 'rm -f "$rs_words"' EXIT
  rs_each_word rs_print_word "$@" | sed "s/[\\\\\"'[:space:]]/\\\\&/g" >"$rs_words"
  "$rs_linker" "@$rs_words"
}
