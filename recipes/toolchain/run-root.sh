# shellcheck shell=sh
# Where programs for @TRIPLE@ find their system: the sysroot, or ROOTSMITH_RUN_ROOT.
# Variables here have a prefix, as the program would see a change to one that its caller exports.
rs_root=${ROOTSMITH_RUN_ROOT:-${rs_top:?}/@TRIPLE@/sysroot}
rs_libraries=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$rs_top/@TRIPLE@/runtime

add_libraries_of() {
  for rs_folder in lib/@MULTIARCH@ usr/lib/@MULTIARCH@ lib64 usr/lib64 lib usr/lib; do
    rs_libraries=$rs_libraries:$1/$rs_folder
  done
}

# A derived glibc has no code, so the one that it was derived from comes first.
if [ -d "$rs_root/usr/lib/glibc-base" ]; then
  add_libraries_of "$rs_root/usr/lib/glibc-base"
  add_libraries_of "$rs_root"
  rs_root=$rs_root/usr/lib/glibc-base
fi
