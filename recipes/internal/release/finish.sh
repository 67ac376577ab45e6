#!/bin/bash
# Strips the files of /collected and bundles their libraries. Their debug data goes to /out/debug.
# /libraries has the spec's own. The arguments are patterns for those of the sysroot that customers have.
set -euo pipefail
shopt -s nullglob
# shellcheck source=recipes/release/linked-files.sh
source /recipe/linked-files.sh
provided=("$@")
sysroot=/toolchain/$TARGET/sysroot
mkdir /out/{files,debug}
cd /collected

# Prints the file to ship for a soname, or nothing if customers have it.
file_to_bundle() {
  local name=$1 folder folders=(/libraries/{usr/,}lib{"/$MULTIARCH",64,})
  [[ -z ${SHARED_RUNTIMES-} && $name == libgcc_s.* ]] || folders+=("/toolchain/$TARGET/runtime")
  is_among "$name" "${provided[@]}" || folders+=("$sysroot"/{usr/,}lib{"/$MULTIARCH",64,})
  for folder in "${folders[@]}"; do
    [[ ! -e $folder/$name ]] || { echo "$folder/$name" && return; }
  done
}

linked=()
declare -A shipped
while IFS= read -r -d '' file; do
  [[ $file != *.so* ]] || shipped[${file##*/}]=$file
  if [[ ! -L $file ]] && is_linked "$file"; then linked+=("$file"); fi
done < <(find . ! -type d -print0 | sort -z)

if [[ -n ${BUNDLE-} ]]; then
  folder=./$(folder_for_libraries)
  for ((next = 0; next < ${#linked[@]}; ++next)); do
    for name in $(needs_of "$(latest "${linked[next]}")"); do
      [[ -z ${shipped[$name]-} ]] || continue
      file=$(file_to_bundle "$name")
      [[ -n $file ]] || continue
      echo "bundling $name"
      install -D "$file" "/out/files/$folder/$name"
      shipped[$name]=$folder/$name
      linked+=("$folder/$name")
    done
  done
fi

# This runs before patchelf, as strip can damage a file that patchelf has rearranged.
split_debug() {
  local tools=/toolchain/bin/$TARGET data=/out/debug/$1.debug
  [[ $("$tools-readelf" -SW "$(latest "$1")") =~ \.symtab|\.debug_info ]] || return 0
  make_writable "$1"
  mkdir -p "${data%/*}"
  "$tools-objcopy" --only-keep-debug "/out/files/$1" "$data"
  chmod 644 "$data"
  "$tools-objcopy" --strip-debug --strip-unneeded --add-gnu-debuglink="$data" "/out/files/$1"
}

# Drops the entries that lead into the build, and adds one for each folder that has a library for the file.
set_run_path() {
  local file=$1 needs old entries=() entry name path=
  needs=$(needs_of "$(latest "$file")")
  [[ -n $needs ]] || return 0
  old=$(patchelf --print-rpath "$(latest "$file")")
  IFS=: read -ra entries <<<"$old"
  for name in $needs; do
    [[ -z ${shipped[$name]-} ]] || entries+=("$(way_from "$file" "${shipped[$name]%/*}")")
  done
  for entry in "${entries[@]}"; do
    [[ ! $entry =~ ^$|^/(workspace|build|tmp|toolchain)(/|$)|/$TARGET/ && $path: != *":$entry:"* ]] || continue
    path+=:$entry
  done
  [[ ${path#:} == "$old" ]] || write_run_path "$file" "${path#:}"
}

finish_share() {
  local index
  for ((index = $1; index < ${#linked[@]}; index += ROOTSMITH_JOBS)); do
    [[ -z ${SPLIT_DEBUG-} ]] || split_debug "${linked[index]}"
    [[ -z ${BUNDLE-} ]] || set_run_path "${linked[index]}"
  done
}

workers=()
for ((share = 0; share < ROOTSMITH_JOBS; ++share)); do
  finish_share $share &
  workers+=($!)
done
for worker in "${workers[@]}"; do wait "$worker"; done
