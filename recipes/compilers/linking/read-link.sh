# shellcheck shell=sh
# Shared by the scripts that wrap GCC's and Clang's linkers.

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

# Notes what one linker argument says about the link. Each wrapper calls this for every argument.
rs_archives=libgcc.a rs_before='' rs_hides_all='' rs_exports='' rs_is_library='' rs_is_whole='' rs_whole=/
rs_is_static='' rs_has_gnu_runtime='' rs_output=a.out rs_is_partial='' rs_reports='' rs_strips=''
rs_note_exports() {
  case $rs_before=$1 in
  *-exclude-libs=ALL) rs_hides_all=true ;;
  *=*.exports) rs_exports=true ;;
  esac
  case $rs_before in -o | --output) rs_output=$1 ;; esac
  case $1 in
  --output=*) rs_output=${1#*=} ;;
  -r | --relocatable) rs_is_partial=true ;;
  -s | -*strip-all) rs_strips=true ;;
  -[MtvV] | -y* | -Map* | --Map* | -*print-* | -*trace* | -*verbose* | -*-version | -*help | -*cref | -*stats) rs_reports=true ;;
  esac
  case $1 in
  -shared | --shared) rs_is_library=true ;;
  -static | */crtbeginT.o) rs_is_static=true ;;
  -lstdc++ | -lgfortran) rs_has_gnu_runtime=true ;;
  -whole-archive | --whole-archive) rs_is_whole=true ;;
  -no-whole-archive | --no-whole-archive) rs_is_whole='' ;;
  *) [ -z "$rs_is_whole" ] || rs_note_whole "$1" ;;
  esac
  rs_before=$1
}

rs_note_whole() {
  case $1 in
  -l:*) set -- "${1#-l:}" ;;
  -l?*) set -- "lib${1#-l}.a" ;;
  esac
  set -- "${1##*/}"
  rs_whole=$rs_whole${1%.*}/
}

# Lists the catalogue's static libraries that a shared library must not export, since the process may have another
# version of them. An archive that is linked with --whole-archive is still exported.
rs_find_private() {
  rs_private=
  [ -n "$rs_is_library" ] || return 0
  set +f
  for rs_file in "${rs_top:?}/@TRIPLE@/sysroot/usr/share/private-archives"/*; do
    case $rs_whole in *"/${rs_file##*/}/"*) continue ;; esac
    [ ! -e "$rs_file" ] || rs_private=$rs_private,${rs_file##*/}.a
  done
  set -f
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

# Before glibc 2.34, GCC's headers and runtimes refer to these functions only weakly. A static link then takes nothing
# from libpthread.a, and the calls do nothing. So they are forced in with --undefined.
rs_find_thread_functions() {
  rs_functions=
  [ -n "$rs_is_static" ] && [ -n "$rs_has_gnu_runtime" ] && [ -z "$rs_is_library" ] || return 0
  for rs_name in cancel create detach equal getspecific join key_create key_delete once self setspecific \
    cond_broadcast cond_destroy cond_init cond_signal cond_timedwait cond_wait \
    mutex_destroy mutex_init mutex_lock mutex_timedlock mutex_trylock mutex_unlock \
    mutexattr_destroy mutexattr_init mutexattr_settype \
    rwlock_rdlock rwlock_timedrdlock rwlock_timedwrlock rwlock_tryrdlock rwlock_trywrlock rwlock_unlock rwlock_wrlock; do
    rs_functions="$rs_functions --undefined=pthread_$rs_name"
  done
}

# Sets rs_real to this toolchain's linker of the given name, or else to the second argument, to be found on PATH.
# shellcheck disable=SC2034
rs_find_linker() {
  rs_real=$2
  for rs_file in "$rs_top/bin/$1" "$rs_top/bin/@TRIPLE@-$1"; do
    [ ! -x "$rs_file" ] || rs_real=$rs_file
  done
}

# For a release's SBOM. src/builtins/holdings.cpp describes the record.
rs_write_record() {
  rs_record=$ROOTSMITH_LINK_RECORDS/partial
  if [ -z "$rs_is_partial" ]; then
    "$rs_top/bin/@TRIPLE@-objcopy" -O binary -j .text -- "$rs_output" "$rs_map.code" 2>/dev/null || return 0
    rs_record=$ROOTSMITH_LINK_RECORDS/$(sha256sum <"$rs_map.code" | cut -c-64)
  fi
  mkdir -p "$rs_record" || return
  [ ! -e "$rs_map.names" ] || mv -f "$rs_map.names" "$rs_record/names"
  {
    echo linked
    LC_ALL=C grep -aoE '[^ ()]+\.a\(' "$rs_map" | LC_ALL=C sort -u | while IFS= read -r rs_file; do
      [ ! -f "${rs_file%?}" ] || sha256sum <"${rs_file%?}" | cut -c-64
    done
    LC_ALL=C grep -aoE 'rootsmith-headers:[a-z0-9][a-z0-9.-]{0,39}' -- "$rs_output" | cut -d: -f2
  } | while read -r rs_fact; do : >"$rs_record/$rs_fact"; done
}

# Keeps a copy with symbol names. The audit needs them to recognize code that is picked at run time, and the output may
# be stripped later.
rs_keep_names() {
  [ -n "$rs_is_partial" ] || "$rs_top/bin/@TRIPLE@-objcopy" --strip-debug -- "$rs_output" "$rs_map.names" 2>/dev/null || true
}

rs_run() {
  if [ -z "${ROOTSMITH_LINK_RECORDS-}" ]; then
    [ -n "${rs_words-}" ] || exec "$@"
    "$@"
    return
  fi
  rs_map=$(mktemp) || return
  # lld's map does not say which archive an LTO object came from.
  case $1 in *lld) rs_option=--trace ;; *) rs_option=-M ;; esac
  if [ -z "$rs_reports$rs_strips" ]; then
    "$@" $rs_option >"$rs_map" && rs_keep_names
  else
    # Link twice: the caller's own report must not be mixed with our map, and the caller's link may strip the symbols.
    "$@" ${rs_strips:+-S} $rs_option >"$rs_map" 2>/dev/null && rs_keep_names
    "$@"
  fi && rs_write_record
  rs_status=$?
  rm -f "$rs_map" "$rs_map.code" "$rs_map.names"
  return $rs_status
}

# Runs the linker. In a program, --exclude-libs=ALL would hide the static runtimes from its shared libraries. With a
# distribution's compiler the runtimes are not archives, so ALL is replaced by a list of the other archives.
rs_link() {
  rs_find_private
  rs_find_thread_functions
  unset IFS
  # shellcheck disable=SC2086
  set -- "$@" ${rs_private:+"--exclude-libs=${rs_private#,}"} $rs_functions
  if [ -z "$rs_hides_all" ] || [ -z "$rs_exports" ]; then
    rs_run "$@"
    return
  fi
  rs_linker=$1
  shift
  rs_each_word rs_note_archive "$@"
  rs_words=$(mktemp) || exit
  trap 'rm -f "$rs_words"' EXIT
  rs_each_word rs_print_word "$@" | sed "s/[\\\\\"'[:space:]]/\\\\&/g" >"$rs_words"
  rs_run "$rs_linker" "@$rs_words"
}
