#!/bin/sh
# Runs a program for @TRIPLE@, or any command that starts such programs, as 'make check' does.
# If the first argument is an option, all go to QEMU, which then runs just that one program.
rs_top=$(dirname -- "$(dirname -- "$(readlink -f -- "$0")")")
rs_launcher=$rs_top/libexec/@TRIPLE@-launch
# shellcheck source=recipes/toolchain/run-root.sh
. "$rs_top/libexec/@TRIPLE@-run-root"

case ${1-} in
'') echo "usage: @TRIPLE@-run COMMAND [ARGUMENT...]" >&2 && exit 2 ;;
-*) exec "$rs_launcher" '' "$@" ;;
esac

if ! find_qemu; then
  echo "@TRIPLE@-run: '$1' runs on this machine's libc and CPU. To run it on the target's, install qemu-user." >&2
  LD_LIBRARY_PATH=$rs_runtimes exec "$@"
fi

# A target program is recognized by its ELF header. On the target's own architecture, the host's programs in /bin and
# the like have that header too, so they are skipped.
case $rs_machine_kind:$1:$(od -An -tx1 -w20 -N20 -- "$1" 2>/dev/null) in
same:/bin/* | same:/sbin/* | same:/usr/bin/* | same:/usr/sbin/*) ;;
*': 7f 45 4c 46 '*' @ELF_MACHINE@') set -- "$rs_launcher" "$1" "$@" ;;
esac
[ "${ROOTSMITH_LAUNCHER-}" != "$rs_launcher" ] || exec "$@"

# P hands over the program's own argv[0].
rs_rule=$(printf '\1%s' rootsmith M '' '@BINFMT_MAGIC@' '@BINFMT_MASK@' "$rs_launcher" P)
with_rule() { ROOTSMITH_LAUNCHER=$rs_launcher exec_with_handler "$rs_rule" "$@"; }

# In the new namespace, root may have no rights to other users' files, and so lose access to the current folder.
if [ -w . ]; then rs_access=-w; else rs_access=-d; fi
if (with_rule test $rs_access .) 2>/dev/null; then with_rule "$@"; fi

# Our rule cannot be used, so only the machine's own binfmt_misc handler is left, if it has one.
if [ "$1" = "$rs_launcher" ]; then
  # Warn only about a program that can start others, because CMake takes all output of a small check as its result.
  [ $rs_machine_kind = foreign ] || ! grep -qzxE 'f?exec[lv][ep]*|posix_spawnp?|popen|system' -- "$2" ||
    echo "@TRIPLE@-run: what '$2' starts runs on this machine's libc and CPU. The target's take unshare, and user namespaces on Linux 6.7." >&2
  exec "$@"
elif (with_rule true) 2>/dev/null; then
  echo "@TRIPLE@-run: '$1' cannot start target programs as they should, as another user owns this folder. Take it with chown." >&2
elif [ $rs_machine_kind = same ]; then
  echo "@TRIPLE@-run: what '$1' starts runs on this machine's libc and CPU. The target's take unshare, and user namespaces on Linux 6.7." >&2
elif [ ! -e /proc/sys/fs/binfmt_misc/qemu-@QEMU@ ]; then
  echo "@TRIPLE@-run: '$1' may fail to start target programs. That takes user namespaces on Linux 6.7, or qemu-user-static on the host." >&2
fi
[ $rs_machine_kind = foreign ] || LD_LIBRARY_PATH=$rs_runtimes exec "$@"
QEMU_LD_PREFIX=$rs_root QEMU_CPU=${QEMU_CPU:-@QEMU_CPU@} LD_LIBRARY_PATH=$rs_libraries exec "$@"
