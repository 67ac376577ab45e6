# shellcheck shell=bash
apply_patch() {
  echo "applying ${1##*/}"
  patch -d /build/src -p1 --batch --forward --no-backup-if-mismatch <"$1"
}

# Leaves the patched source in /build/src and enters an empty /build/obj.
prepare_source() {
  cp -a /src /build/src
  local patch_file
  for patch_file in /patches/*; do
    [[ ! -e $patch_file ]] || apply_patch "$patch_file"
  done
  # The recipe's patches for a source of the spec's own, which may have the fix already.
  for patch_file in /optional-patches/*; do
    [[ -e $patch_file ]] || continue
    if patch -d /build/src -p1 --batch --forward --dry-run <"$patch_file" >/dev/null; then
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
