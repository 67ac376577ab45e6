# shellcheck shell=bash
# Leaves the patched source in /build/src and enters an empty /build/obj.
prepare_source() {
  cp -a /src /build/src
  local patch_file
  for patch_file in /patches/*; do
    [[ -e $patch_file ]] || continue
    echo "applying ${patch_file##*/}"
    patch -d /build/src -p1 --batch --forward --no-backup-if-mismatch <"$patch_file"
  done
  # A patched file must not look newer than what was generated from it.
  find /build/src -newermt "@$SOURCE_DATE_EPOCH" -exec touch -h -d "@$SOURCE_DATE_EPOCH" {} +
  mkdir /build/obj
  cd /build/obj || exit
}
