# shellcheck shell=sh
# For the scripts that stand before a linker.

# Calls note_word with each argument, and with each word of a response file.
rs_read_link() {
  for rs_word in "$@"; do
    case $rs_word in
    @*)
      while IFS= read -r rs_word; do note_word "$rs_word"; done <<END
$(xargs printf '%s\n' 2>/dev/null <"${rs_word#@}")
END
      ;;
    *) note_word "$rs_word" ;;
    esac
  done
}
