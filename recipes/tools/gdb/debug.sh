#!/bin/bash
# Debugs a program for @TRIPLE@ under QEMU. gdb finds it stopped at its first instruction.
rs_bin=$(dirname -- "$(readlink -f -- "$0")")
rs_options=()
if [[ ${1-} == -* ]]; then
  while (($# > 0)) && [[ $1 != -- ]]; do rs_options+=("$1") && shift; done
  shift
fi
if [[ ! -f ${1-} ]]; then
  echo "usage: @TRIPLE@-debug [GDB-OPTION... --] PROGRAM [ARGUMENT...]" >&2
  exit 2
fi

# A socket in a private folder, as anyone on the machine could reach a port.
rs_folder=$(mktemp -d /tmp/debug.XXXXXX) || exit
"$rs_bin/@TRIPLE@-run" -g "$rs_folder/socket" -- "$@" <&0 &
rs_qemu=$!
trap 'kill -KILL $rs_qemu 2>/dev/null; wait $rs_qemu 2>/dev/null; rm -rf "$rs_folder"' EXIT
until [[ -S $rs_folder/socket ]]; do
  kill -0 $rs_qemu 2>/dev/null || exit
  sleep 0.05
done
# Ctrl-C is for the program, which then stops in gdb.
trap : INT
"$rs_bin/@TRIPLE@-gdb" -q -ex "target remote $rs_folder/socket" "${rs_options[@]}" --args "$1"
