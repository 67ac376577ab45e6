# shellcheck shell=bash
# Source this from bash or zsh to build for @TRIPLE@. 'deactivate' undoes it.
if typeset -f rootsmith_deactivate >/dev/null; then rootsmith_deactivate; fi

_rootsmith_top=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]:-$0}")" && pwd)
_rootsmith_undo=
# A Python environment has a function of this name too.
_rootsmith_outer=$(typeset -f deactivate || echo 'unset -f deactivate')

_rootsmith_export() {
  local setting name value old was_set
  for setting in "$@"; do
    name=${setting%%=*} value=${setting#*=}
    eval "old=\${$name-} was_set=\${$name+true}"
    case $name in
    *_FOR_BUILD | HOST_*) value=${old:-$value} ;;
    *FLAGS) value=${old:+$old }$value ;;
    esac
    _rootsmith_undo+="unset $name;${was_set:+export $name=$(printf %q "$old");}"
    export "$name=$value"
  done
}

rootsmith_deactivate() {
  local folders=":$PATH:" ours=":$_rootsmith_top/bin:"
  folders=${folders/"$ours"/:}
  folders=${folders#:}
  PATH=${folders%:}
  eval "$_rootsmith_undo"
  if [[ $(typeset -f deactivate) == *rootsmith_deactivate* ]]; then eval "$_rootsmith_outer"; fi
  unset -f rootsmith_deactivate _rootsmith_export
  unset _rootsmith_top _rootsmith_undo _rootsmith_outer
}

deactivate() { rootsmith_deactivate; }

export PATH="$_rootsmith_top/bin:$PATH"
_rootsmith_export "ROOTSMITH_TOOLCHAIN=$_rootsmith_top" \
  "CMAKE_TOOLCHAIN_FILE=$_rootsmith_top/toolchain@FAMILY@.cmake" \
  @ASSIGNMENTS@
