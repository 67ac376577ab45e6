#!/bin/sh
# Wraps Go's linker.
rs_real=${0%/*}/own/link
rs_top=${0%/libexec/go/*}
rs_before='' rs_output='' rs_imports='' rs_is_archive=''
for rs_word in "$@"; do
  case $rs_before in -o) rs_output=$rs_word ;; -importcfg) rs_imports=$rs_word ;; esac
  [ "$rs_word" != -buildmode=c-archive ] || rs_is_archive=true
  rs_before=$rs_word
done
if [ ! -f "$rs_imports" ] || [ "${GOOS-}/${GOARCH-}" != linux/@OCI@ ]; then exec "$rs_real" "$@"; fi

# Go links a program by itself if the only C code is in the standard library, as with 'net'. The program would then lack
# the toolchain's start-up files, which make it run on the target's libc.
case ${CC-} in *@TRIPLE@-*) ! grep -q '^packagefile runtime/cgo=' "$rs_imports" || set -- -linkmode=external "$@" ;; esac
[ -n "${ROOTSMITH_LINK_RECORDS-}" ] || exec "$rs_real" "$@"

# For a release's SBOM, the link's record gets the modules that Go names in the program.
"$rs_real" "$@" || exit
rs_record=$ROOTSMITH_LINK_RECORDS/partial
if [ -z "$rs_is_archive" ]; then
  "$rs_top/bin/@TRIPLE@-objcopy" -O binary -j .text -- "$rs_output" "$rs_output.code" || exit
  rs_record=$ROOTSMITH_LINK_RECORDS/$(sha256sum <"$rs_output.code" | cut -c-64)
  rm "$rs_output.code"
fi
mkdir -p "$rs_record"
{
  echo linked
  # The line of a module that is replaced has no third tab, and the next line names the one that took its place.
  sed -n '/^modinfo /s/\\n/\n/gp' "$rs_imports" | sed -n 's/^\(dep\|=>\)\\t\([^\\]*\)\\t\([^\\]*\)\\t.*/\2@\3/p' | tr / %
} | while read -r rs_fact; do : >"$rs_record/$rs_fact"; done
