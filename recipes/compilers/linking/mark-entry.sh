# shellcheck shell=bash
# When the target has the build machine's architecture, the kernel must tell target programs from the host's by their
# ELF header alone. So a target program's entry point lies ENTRY_MARK bytes into a page.
# This writes start-up files with that offset into the given folder. `cc` and `ld` are the target's.
mark_entry() {
  local folder=$1 name file start
  [[ ${ENTRY_MARK-} ]] || return 0
  for name in {,S,g,r,gr}crt1.o; do
    file=$("${cc:?}" -print-file-name="$name")
    [[ $file == /* ]] || continue
    start=$("$TARGET-nm" "$file" | awk '$3 == "_start" { print $1 }')
    echo "SECTIONS { .text 0 : SUBALIGN(4) { . += $(((ENTRY_MARK - (0x$start & ~3)) & 4095)); *(.text) } }" >entry.ld
    "${ld:?}" -r -T entry.ld "$file" -o "$folder/$name"
    "$TARGET-objcopy" --set-section-alignment .text=4096 "$folder/$name"
  done
  [[ -e $folder/crt1.o ]] || { echo "error: the sysroot has no crt1.o. Add its libc's development package." && false; }
}
