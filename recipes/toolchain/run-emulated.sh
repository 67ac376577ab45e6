#!/bin/sh
# Runs a program for @TRIPLE@, or any command that starts such programs, as 'make check' does.
# If the first argument is an option, all go to QEMU, which then runs just that one program.
rs_top=$(dirname -- "$(dirname -- "$(readlink -f -- "$0")")")
rs_launcher=$rs_top/libexec/@TRIPLE@-launch
rs_machine_kind=@MACHINE_KIND@

case ${1-} in
'') echo "usage: @TRIPLE@-run COMMAND [ARGUMENT...]" >&2 && exit 2 ;;
-*) exec "$rs_launcher" '' "$@" ;;
esac
case $(od -An -tx1 -w20 -N20 -- "$1" 2>/dev/null) in
' 7f 45 4c 46 '*' @ELF_MACHINE@') set -- "$rs_launcher" "$1" "$@" ;;
esac
[ "${ROOTSMITH_LAUNCHER-}" != "$rs_launcher" ] || exec "$@"

if [ $rs_machine_kind = same ]; then
  [ "$1" = "$rs_launcher" ] ||
    echo "@TRIPLE@-run: what '$1' starts runs on this machine's libc and CPU. Name a program to run it on the target's." >&2
  exec "$@"
fi

# The kernel's rule matches e_machine in an ELF header. P hands over the program's own argv[0].
rs_skipped='\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00'
rs_rule=$(printf '\1%s' rootsmith M '' "\\x7fELF$rs_skipped$(printf '\\x%s' @ELF_MACHINE@)" \
  "\\xff\\xff\\xff\\xff$rs_skipped\\xff\\xff" "$rs_launcher" P)

# The rule holds in a user namespace of its own. A second one inside gives the caller's ids back.
with_rule() {
  # shellcheck disable=SC2016
  ROOTSMITH_LAUNCHER=$rs_launcher exec unshare --map-root-user --mount sh -ec '
    mount -nt binfmt_misc binfmt_misc /proc/sys/fs/binfmt_misc
    printf %s "$0" >/proc/sys/fs/binfmt_misc/register
    exec unshare "$@"' "$rs_rule" --map-user="$(id -u)" --map-group="$(id -g)" -- "$@"
}

# In there, root has no power over the files of other users, so it might lose the current folder.
if [ -w . ]; then rs_access=-w; else rs_access=-d; fi
if (with_rule test $rs_access .) 2>/dev/null; then with_rule "$@"; fi

# That leaves the machine's own handler, if it has one.
if [ "$1" != "$rs_launcher" ]; then
  # shellcheck source=recipes/toolchain/run-root.sh
  . "$rs_top/libexec/@TRIPLE@-run-root"
  export QEMU_LD_PREFIX="$rs_root" QEMU_CPU="${QEMU_CPU:-@QEMU_CPU@}" LD_LIBRARY_PATH="$rs_libraries"
  [ -e /proc/sys/fs/binfmt_misc/qemu-@QEMU@ ] ||
    echo "@TRIPLE@-run: '$1' may fail to start target programs. That takes user namespaces on Linux 6.7, or qemu-user-static on the host." >&2
fi
exec "$@"
