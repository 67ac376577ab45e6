# shellcheck shell=bash
# /release is what the built-in package-layout gives.

# Leaves the part's files in /build/root, with no hard link between those that only have the same bytes.
copy_part() {
  local entry
  cp -RP "/release/$PART" /build/root
  cd /build/root || exit
  while IFS= read -r -d '' entry; do chmod "${entry%% *}" -- "./${entry#* }"; done <"/release/$PART.modes"
}

fix_times() { find /build/root -exec touch -hd "@$SOURCE_DATE_EPOCH" {} +; }

compress_manuals() {
  local link
  [[ -d usr/share/man ]] || return 0
  find usr/share/man -type f ! -name '*.gz' -exec gzip -9n {} +
  while IFS= read -r -d '' link; do
    ln -s -- "$(readlink "$link").gz" "$link.gz"
    rm -- "$link"
  done < <(find usr/share/man -xtype l ! -name '*.gz' -print0)
}

add_licences_at() {
  mkdir -p "$1"
  cp -RP --no-clobber /release/licences/. "$1"
}

# Prints the rest of each line of the release's facts that starts with this word.
facts() { [[ $PART != main ]] || sed -n "s/^$1 //p" /release/facts; }

# The start of the path of each configuration file.
is_configuration='^/((usr/local|opt/.+|usr(/local)?/lib/[^/]+|srv/.+)/)?etc/'
export is_configuration
