# shellcheck shell=bash
try_patch() { sed -e '$a'\\ "$1" | patch -d /build/src -p1 --batch --forward --no-backup-if-mismatch "${@:2}"; }

# patch strips the carriage returns from a CRLF patch unless it gets --binary, which CRLF sources need.
apply_patch() {
  echo "applying ${1##*/}"
  if try_patch "$1" --binary --dry-run >/dev/null; then try_patch "$1" --binary; else try_patch "$1"; fi
}

# Leaves the patched source in /build/src and enters an empty /build/obj.
prepare_source() {
  cp -a /src /build/src
  local patch_file
  for patch_file in /patches/*; do
    [[ ! -e $patch_file ]] || apply_patch "$patch_file"
  done
  # These are the recipe's patches when the spec supplies its own source, which may already have a fix.
  for patch_file in /optional-patches/*; do
    [[ -e $patch_file ]] || continue
    if try_patch "$patch_file" --dry-run >/dev/null; then
      apply_patch "$patch_file"
    else
      echo "leaving out ${patch_file##*/}, which does not fit this source"
    fi
  done
  # A patched file must not look newer than what was generated from it.
  find /build/src -newermt "@$SOURCE_DATE_EPOCH" -exec touch -h -d "@$SOURCE_DATE_EPOCH" {} +
  mkdir /build/obj
  cd /build/obj || exit
}
