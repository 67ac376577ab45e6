#!/bin/sh
# Called as meson or ctest. It runs the machine's own program, and adds the settings that no environment variable can
# give.
rs_top=$(dirname -- "$(dirname -- "$(readlink -f -- "$0")")")
rs_name=${0##*/}

find_real_one() {
  IFS=:
  for rs_folder in $PATH; do
    [ ! -x "$rs_folder/$rs_name" ] || [ -e "$rs_folder/../libexec/rootsmith-front-end" ] ||
      { echo "$rs_folder/$rs_name" && return; }
  done
  echo "$rs_name: not found on PATH. Install it." >&2
  return 127
}

# Prints the cross file for the compiler that CC names, unless the arguments already give one.
find_cross_file() {
  for rs_word in "$@"; do
    case $rs_word in --cross-file | --cross-file=*) return ;; esac
  done
  for rs_word in ${CC-}; do
    grep -lxF -e "c = '$rs_word'" "$rs_top"/meson-cross*.ini && return
  done
}

rs_real=$(find_real_one) || exit

# Both use their emulator only for a test that is one of their own targets, and not for a path or a script.
if [ "$rs_name" = ctest ] || [ "${1-}" = test ]; then exec "$rs_top/bin/@TRIPLE@-run" env "$rs_real" "$@"; fi

# With no command, Meson takes 'setup'.
case ${1-} in
compile | configure | devenv | dist | env2mfile | fmt | format | help | init | install | introspect | reprotest | \
  rewrite | runpython | subprojects | unstable-* | wrap | --internal | -h | --help | -v | --version) ;;
*)
  if rs_file=$(find_cross_file "$@") && [ -n "$rs_file" ]; then
    [ "${1-}" != setup ] || shift
    set -- setup --cross-file "$rs_file" "$@"
  fi
  ;;
esac
exec "$rs_real" "$@"
