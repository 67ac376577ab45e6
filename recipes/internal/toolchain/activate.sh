# shellcheck shell=bash
# Source this from bash or zsh to build for @TRIPLE@. 'deactivate' undoes it.
if typeset -f rootsmith_deactivate >/dev/null; then rootsmith_deactivate; fi

_rootsmith_top=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]:-$0}")" && pwd)
_rootsmith_undo=
# A Python environment has a function of this name too.
_rootsmith_outer=$(typeset -f deactivate || echo 'unset -f deactivate')

# Finds a program on PATH. A new shell is used, so that aliases and functions do not count.
# shellcheck disable=SC2016
_rootsmith_find() { sh -c 'command -v "$0"' "$1"; }

_rootsmith_export() {
  local setting name value old was_set
  for setting in "$@"; do
    name=${setting%%=*} value=${setting#*=}
    eval "old=\${$name-} was_set=\${$name+true}"
    case $name in
    *_FOR_BUILD | HOST_*) value=${old:-$(_rootsmith_find "$value" || echo "$value")} ;;
    CGO_LDFLAGS) value=${old:+$old }$value$("$_rootsmith_top/libexec/@TRIPLE@-identity") ;;
    *FLAGS) value=${old:+$old }$value ;;
    esac
    _rootsmith_undo+="unset $name;${was_set:+export $name=$(printf %q "$old");}"
    export "$name=$value"
  done
}

rootsmith_deactivate() {
  local folders=":$PATH:" ours
  for ours in "$_rootsmith_top"/{bin,libexec/before/{gcc,clang,gfortran,go}}; do folders=${folders/":$ours:"/:}; done
  folders=${folders#:}
  PATH=${folders%:}
  eval "$_rootsmith_undo"
  if [[ $(typeset -f deactivate) == *rootsmith_deactivate* ]]; then eval "$_rootsmith_outer"; fi
  unset -f rootsmith_deactivate _rootsmith_export _rootsmith_find
  unset _rootsmith_top _rootsmith_undo _rootsmith_outer
}

deactivate() { rootsmith_deactivate; }

_rootsmith_export "ROOTSMITH_TOOLCHAIN=$_rootsmith_top" \
  "CMAKE_TOOLCHAIN_FILE=$_rootsmith_top/toolchain@FAMILY@.cmake" \
  @ASSIGNMENTS@

export PATH="$_rootsmith_top/bin:$PATH"
for _rootsmith_name in "$_rootsmith_top"/libexec/before/*; do
  if _rootsmith_find "${_rootsmith_name##*/}" >/dev/null; then PATH=$_rootsmith_name:$PATH; fi
done
unset _rootsmith_name
