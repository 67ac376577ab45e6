#!/bin/sh
# Starts one program for @TRIPLE@ under QEMU, on the oldest CPU.
# The kernel calls it with the file and then the file's argv. With an empty file, all the rest is for QEMU.
rs_top=${0%/libexec/*}
# shellcheck source=recipes/toolchain/run-root.sh
. "$rs_top/libexec/@TRIPLE@-run-root"

rs_kind=@MACHINE_KIND@-@LIBC@-@HOST_KIND@
is_sanitized() {
  [ $rs_kind = same-glibc-cross ] && grep -qaF -e 'LeakSanitizer has encountered' -e 'ThreadSanitizer: unexpected memory' \
    -e libasan.so. -e libtsan.so. -e liblsan.so. -- "$1"
}

rs_file=$1
shift
if [ -n "$rs_file" ]; then
  rs_name=$1
  shift
  if is_sanitized "$rs_file"; then
    echo "@TRIPLE@-run: '$rs_file' runs on this machine's libc and CPU, as its sanitizer does not work under QEMU." >&2
    export LD_LIBRARY_PATH="$rs_runtimes"
    case $rs_file in */*) ;; *) rs_file=./$rs_file ;; esac
    [ -n "${ROOTSMITH_LAUNCHER-}" ] || exec "$rs_file" "$@"
    unset ROOTSMITH_LAUNCHER
    exec_with_handler '' "$rs_file" "$@"
  fi
  set -- -0 "$rs_name" -- "$rs_file" "$@"
fi

# QEMU keeps a record for each page that a program reserves, and AddressSanitizer's would fill the machine.
# With a limit of 256 GiB of address space, such a program stops at once and says why.
# shellcheck disable=SC3045
{ [ "$(ulimit -v)" != unlimited ] || ulimit -S -v 268435456; }

export LD_LIBRARY_PATH="$rs_libraries"
find_qemu || { echo "@TRIPLE@-run: this takes qemu-@QEMU@. Install qemu-user." >&2 && exit 127; }
exec "$rs_qemu" -cpu "${QEMU_CPU:-@QEMU_CPU@}" -L "$rs_root" "$@"
