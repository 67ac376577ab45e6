#!/bin/bash
# Leaves the patched source in /out/source, and the CVEs that the patches fix in /out/fixes.
# /package has upstream's files, and Debian's as a folder or as one diff. PACKAGE is its name and version.
# The arguments are patterns for the paths that were not unpacked.
set -euo pipefail
excluded=("$@")
debian=/package/debian
cp -a /package/upstream /out/source

# Applies one patch as dpkg-source would.
apply() {
  local name=$1 file=$2
  echo "applying $name"
  perl /recipe/without-files.pl "${excluded[@]}" <"$file" >wanted
  [[ -s wanted ]] || return 0
  patch -d /out/source -p1 --batch --forward --fuzz=0 --remove-empty-files --no-backup-if-mismatch <wanted && return
  echo "error: the patch $name of $PACKAGE does not apply."
  echo "If it needs one that the recipe's 'without_patches' names, extend the recipe and change that list."
  exit 1
}

if [[ -f $debian ]]; then
  gzip -d <"$debian" >whole.diff
  apply .diff.gz whole.diff
  debian=/out/source/debian
fi

: >applied
: >left-out
if [[ -e $debian/patches/series ]]; then
  while read -r name _ || [[ $name ]]; do
    [[ $name && $name != '#'* ]] || continue
    if [[ " ${LEFT_OUT-} " == *" $name "* ]]; then
      echo "$debian/patches/$name" >>left-out
    else
      apply "$name" "$debian/patches/$name"
      echo "$debian/patches/$name" >>applied
    fi
  done <"$debian/patches/series"
fi
# A recipe's 'without_patches' serves several versions, so only the names that a spec lists must exist.
for name in ${MUST_EXIST:+${LEFT_OUT-}}; do
  grep -qxF "$debian/patches/$name" left-out && continue
  echo "error: $PACKAGE has no patch $name. Correct 'without_patches'. It has:"
  sed "s,^$debian/patches/,," applied
  exit 1
done
perl /recipe/fixed-cves.pl "$debian/changelog" applied left-out >/out/fixes
