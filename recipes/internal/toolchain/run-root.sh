# shellcheck shell=sh
# Where programs for @TRIPLE@ find their system: the sysroot, or ROOTSMITH_RUN_ROOT.
# Variables here have a prefix, as the program would see a change to one that its caller exports.
rs_root=${ROOTSMITH_RUN_ROOT:-${rs_top:?}/@TRIPLE@/sysroot}
rs_runtimes=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$rs_top/@TRIPLE@/runtime
rs_libraries=$rs_runtimes
rs_folders='lib/@MULTIARCH@ usr/lib/@MULTIARCH@ lib64 usr/lib64 lib usr/lib'

add_libraries_of() {
  for rs_folder in $rs_folders; do
    rs_libraries=$rs_libraries:$1/$rs_folder
  done
}

# Every real system has libgcc_s, and a sysroot may not.
rs_stand_in=$rs_top/@TRIPLE@/stand-in
for rs_folder in $rs_folders; do
  [ ! -e "$rs_root/$rs_folder/libgcc_s.so.1" ] || rs_stand_in=
done

# A target program may start host programs, which must not find the target's libraries if they are able to load them. So
# on the host's own architecture, each path is written to resolve only under the folder that QEMU shows as the root.
rs_from_root=$rs_top/@TRIPLE@ rs_base=$rs_root/usr/lib/glibc-base rs_rest=$rs_root rs_machine_kind=@MACHINE_KIND@
if [ $rs_machine_kind = same ] && [ -z "${ROOTSMITH_RUN_ROOT-}" ]; then
  rs_from_root=/..
  [ ! -d "$rs_base" ] || rs_from_root=/../../../..
  rs_base=/../glibc-base rs_rest=$rs_from_root/sysroot
fi
[ ! -d "$rs_stand_in" ] || rs_libraries=$rs_libraries:$rs_from_root/stand-in

# A derived glibc has no code, so the one that it was derived from comes first.
if [ -d "$rs_root/usr/lib/glibc-base" ]; then
  add_libraries_of "$rs_base"
  add_libraries_of "$rs_rest"
  rs_root=$rs_root/usr/lib/glibc-base
fi

# A native toolchain has no QEMU of its own. In rootsmith's sandbox it uses the one that emulates the whole system.
find_qemu() {
  for rs_qemu in "$rs_top/libexec/qemu-@QEMU@" /dev/.qemu; do
    [ ! -x "$rs_qemu" ] || return 0
  done
  rs_qemu=$(command -v qemu-@QEMU@-static || command -v qemu-@QEMU@)
}

# Prints the id of a process that holds a new user namespace, with all the users of the current one. This needs root.
namespace_for_root() {
  # shellcheck disable=SC2016
  rs_holder=$(unshare --user sh -c 'echo $$; exec sleep 60 >&- 2>&-' </dev/null &)
  for rs_map in uid_map gid_map; do
    rs_ranges=$(while read -r rs_first _ rs_count; do echo "$rs_first $rs_first $rs_count"; done </proc/self/$rs_map)
    echo "$rs_ranges" >"/proc/${rs_holder:?}/$rs_map" || { kill "$rs_holder" && return 1; }
  done
  echo "$rs_holder"
}

# Runs a command in a user namespace of its own, where the given binfmt_misc rule is the only one. If the rule is empty,
# there is none.
exec_with_handler() {
  rs_rule=$1
  shift
  # shellcheck disable=SC2016
  rs_set_up='mount -nt binfmt_misc binfmt_misc /proc/sys/fs/binfmt_misc
    [ -z "$1" ] || printf %s "$1" >/proc/sys/fs/binfmt_misc/register
    shift
    exec "$@"'
  rs_user=$(id -u)
  if [ "$rs_user" = 0 ] && rs_holder=$(namespace_for_root 2>/dev/null); then
    exec nsenter --user --preserve-credentials --target "$rs_holder" \
      unshare --mount sh -ec "kill $rs_holder; $rs_set_up" @TRIPLE@-run "$rs_rule" "$@"
  fi
  # A second namespace inside gives the caller's ids back.
  exec unshare --map-root-user --mount sh -ec "$rs_set_up" @TRIPLE@-run "$rs_rule" \
    unshare --map-user="$rs_user" --map-group="$(id -g)" -- "$@"
}
