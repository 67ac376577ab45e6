#!/bin/bash
# Leaves in /out/files what /collected needs to load: each of the toolchain's own runtimes, beside the files that
# need it or in PRIVATE_FOLDER. /out/beside/licences gets the licence of every runtime that is then shipped.
set -euo pipefail
# shellcheck source=recipes/release/linked-files.sh
source /recipe/linked-files.sh
runtimes=/toolchain/$TARGET/runtime
mkdir /out/files /out/beside
cd /collected

add_licence() {
  local library=${1%%.so*}
  library=${library%-rootsmith}
  [[ -e /toolchain/share/licences/$library ]] || return 0
  mkdir -p /out/beside/licences
  cp -rLT "/toolchain/share/licences/$library" "/out/beside/licences/$library"
}

is_on_run_path() {
  local file=$1 name=$2 entries entry
  IFS=: read -ra entries <<<"$(patchelf --print-rpath "$file")"
  for entry in "${entries[@]}"; do
    [[ $entry =~ ^\$\{?ORIGIN\}?(.*) && -e ${file%/*}${BASH_REMATCH[1]}/$name ]] && return
  done
  return 1
}

# A library that the C compiler linked has no run path to its own folder.
add_to_run_path() {
  local file=$1 old way
  old=$(patchelf --print-rpath "$(latest "$file")") way=$(way_from "$file" "$2")
  [[ :${old//\{ORIGIN\}/ORIGIN}: == *":$way:"* ]] || write_run_path "$file" "${old:+$old:}$way"
}

# Prints the toolchain's own runtimes that the file needs.
own_runtimes_of() {
  local name
  for name in $(needs_of "$1"); do
    # shellcheck disable=SC2053
    [[ $name != $OWN_RUNTIMES || ! -e $runtimes/$name ]] || echo "$name"
  done
}

ship() {
  local name=$1 folder=$2 other
  [[ ! -e $folder/$name && ! -e /out/files/$folder/$name ]] || return 0
  echo "shipping ${folder#./}/$name"
  install "$runtimes/$name" "/out/files/$folder"
  add_licence "$name"
  for other in $(own_runtimes_of "$runtimes/$name"); do ship "$other" "$folder"; done
}

while IFS= read -r -d '' file; do
  [[ ! -e $runtimes/${file##*/} ]] || add_licence "${file##*/}"
  is_linked "$file" || continue
  for name in $(own_runtimes_of "$file"); do
    ! is_on_run_path "$file" "$name" || continue
    folder=${file%/*}
    [[ ! -v PRIVATE_FOLDER ]] || folder=$(folder_for_libraries)
    mkdir -p "/out/files/$folder"
    ship "$name" "$folder"
    add_to_run_path "$file" "$folder"
  done
done < <(find . -type f -print0 | sort -z)
