#!/bin/bash
set -euo pipefail
# shellcheck source=recipes/release/package-root.sh
source /recipe/package-root.sh
main=$(tr 'A-Z_' 'a-z-' <<<"${PACKAGE:?}")
name=$main version=${VERSION:?}-1 maintainer=${MAINTAINER:-unknown}
depends=() recommends=()

# Debian's policy names libfoo.so.1's package libfoo1, and libfoo2.so.1's libfoo2-1.
usual_package_for() { sed -E 's/([0-9])\.so\./\1-/; s/\.so\.?//; y/_/-/' <<<"${1,,}"; }

add_library() {
  local soname=$1 of_sysroot=$2 pattern package
  while read -r pattern package; do
    # shellcheck disable=SC2053
    [[ $pattern == '#' || $soname != $pattern ]] || { depends+=("$package") && return; }
  done </recipe/debian-packages
  # A wrong guess must not keep the package from being installed.
  if [[ $of_sysroot == - ]]; then recommends+=("$(usual_package_for "$soname")"); else depends+=("${of_sysroot%-"$MACHINE"-cross}"); fi
}

find_dependencies() {
  local soname package interpreter glibc
  while read -r soname package; do add_library "$soname" "$package"; done < <(facts needs | cut -d' ' -f1,4 | sort -u)
  glibc=$(facts needs | sed -n 's/.* GLIBC_\([0-9.]*\) .*/\1/p' | sort -V | tail -n 1)
  [[ -z $glibc ]] || depends=("${depends[@]/%libc6/libc6 (>= $glibc)}")
  while read -r interpreter; do
    case ${interpreter##*/} in
    sh | bash | dash | awk | sed | env) ;;
    perl | python3 | ruby) depends+=("${interpreter##*/}") ;;
    node) recommends+=(nodejs) ;;
    *[!a-z0-9.+-]*) ;;
    *) recommends+=("${interpreter##*/}") ;;
    esac
  done < <(facts runs)
}

# lintian wants a path for the texts that every system has, and no copy.
write_documents() {
  local folder=usr/share/doc/$name common
  add_licences_at "$folder/licences"
  rmdir --ignore-fail-on-non-empty "$folder/licences"
  [[ -e $folder/copyright ]] || {
    echo "Copyright: the authors of $PACKAGE"
    echo "License: ${LICENCE:-not stated}"
    [[ ! -e $folder/licences ]] || echo "Its licence texts, and those of the code that it holds, are in /$folder/licences."
    for common in Apache-2.0 {L,}GPL-{2,2.1,3}; do
      [[ " ${LICENCE-}" != *[\ \(]$common* || ! -e /usr/share/common-licenses/$common ]] || echo "See also /usr/share/common-licenses/$common."
    done
  } >"$folder/copyright"
  printf '%s (%s) stable; urgency=medium\n\n  * Version %s.\n\n -- %s  %s\n' "$name" "$version" "$VERSION" "$maintainer" \
    "$(date -Rd "@$SOURCE_DATE_EPOCH")" | gzip -9n >"$folder/changelog.Debian.gz"
  find "$folder" -maxdepth 1 -type f -iname changelog -exec gzip -9n {} +
}

# dpkg-deb compresses on one core. So it checks and packs only the control files, and pigz makes the data archive,
# with the same bytes on any number of cores from two up.
write_package() {
  local file
  mkdir /build/{skeleton,members}
  mv /build/DEBIAN /build/skeleton
  [[ ! -e /build/skeleton/DEBIAN/conffiles ]] ||
    while IFS= read -r file; do cp --parents ".$file" /build/skeleton; done </build/skeleton/DEBIAN/conffiles
  # Debian 7's dpkg reads no other kind of control archive.
  dpkg-deb --root-owner-group -Zgzip -z6 --build /build/skeleton /build/skeleton.deb
  bsdtar -xf /build/skeleton.deb -C /build/members
  # As dpkg-deb orders them: no link comes before its target.
  { find . ! -type l -print0 | sort -z && find . -type l -print0 | sort -z; } |
    tar -c --format=gnu --owner=root:0 --group=root:0 --null --no-unquote --no-recursion -T - |
    pigz -6n -p $((ROOTSMITH_JOBS + 1)) >/build/members/data.tar.gz
  cd /build/members
  touch -d "@$SOURCE_DATE_EPOCH" ./*
  bsdtar -cf /out/release.deb --format=arbsd --uid 0 --gid 0 debian-binary control.tar.gz data.tar.gz
}

field() { [[ -z $2 ]] || echo "$1: $2"; }
list_of() { printf '%s\n' "$@" | sort -u | paste -sd, | sed 's/,/, /g'; }

copy_part
file=$(find . -name $'*\n*' -print -quit)
[[ -z $file ]] || { echo "error: dpkg takes no file with a line break in its name: ${file@Q}. Rename it." && exit 1; }
if [[ $PART == main ]]; then
  section=misc summary=${SUMMARY:?} details="This package has version $VERSION of $PACKAGE."
  compress_manuals
  # Debian's policy wants shared libraries not to be executable. rpm wants the opposite.
  find . -type f -regex '.*/lib\(64\)?/.*\.so\(\.[0-9.]*\)?' -exec chmod a-x {} +
  find_dependencies
  write_documents
else
  name=$main-dbgsym section=debug summary="debug symbols for $main" details="This package lets a debugger name the functions and lines of $PACKAGE."
  depends=("$main (= $version)")
  mkdir -p usr/share/doc
  ln -s "$main" "usr/share/doc/$name"
fi

mkdir /build/DEBIAN
{
  field Package "$name"
  [[ $PART == main ]] || field Source "$main"
  field Version "$version"
  field Architecture "$MACHINE"
  field Maintainer "$maintainer"
  field Installed-Size "$(find . -mindepth 1 -printf '%y %s\n' | awk '{ sum += $1 == "f" ? int(($2 + 1023) / 1024) : 1 } END { print sum + 0 }')"
  field Depends "$(list_of "${depends[@]}")"
  field Recommends "$(list_of "${recommends[@]}")"
  field Section "$section"
  field Priority optional
  field Homepage "${HOMEPAGE-}"
  field Description "$summary"$'\n'" $details"
} >/build/DEBIAN/control
find . -type f -printf '/%P\n' | sort | { grep -E "$is_configuration" || true; } >/build/DEBIAN/conffiles
find . -type f -printf '%P\0' | sort -z | xargs -r0 md5sum -z -- | tr '\0' '\n' >/build/DEBIAN/md5sums
[[ -z $(facts offers) ]] || echo 'activate-noawait ldconfig' >/build/DEBIAN/triggers
facts offers | sed -nE "s/^(.*)\\.so\\.([^ ]*) .* -$/\\1 \\2 $name (>= $VERSION)/p" >/build/DEBIAN/shlibs
find /build/DEBIAN -empty -delete
fix_times
write_package
