#!/bin/bash
# Leaves the files of /collected in /out/release, and their debug data in /out/debug.
# /libraries has the spec's own. The arguments are patterns for those of the sysroot that customers have.
set -euo pipefail
shopt -s nullglob
# shellcheck source=recipes/release/linked-files.sh
source /recipe/linked-files.sh
provided=("$@")
sysroot=/toolchain/$TARGET/sysroot
cp -a /collected /out/release
mkdir /out/debug
cd /out/release

# The deepest folder that holds every file, or the one above if that is bin.
top_folder() {
  local top=. inside
  while readarray -td '' inside < <(find "$top" -mindepth 1 -maxdepth 1 -print0) && ((${#inside[@]} == 1)) &&
    [[ -d ${inside[0]} && ! -L ${inside[0]} && ! ${inside[0]##*/} =~ ^(s?bin|lib|lib64|libexec)$ ]]; do
    top=${inside[0]}
  done
  printf %s "$top"
}

# Prints the file to ship for a soname, or nothing if customers have it.
file_to_bundle() {
  local name=$1 pattern folder folders=(/libraries/{usr/,}lib{"/$MULTIARCH",64,})
  [[ -z ${SHARED_RUNTIMES-} && $name == libgcc_s.* ]] || folders+=("/toolchain/$TARGET/runtime")
  for pattern in "${provided[@]}" ''; do
    # shellcheck disable=SC2053
    [[ $name != $pattern ]] || break
  done
  [[ -n $pattern ]] || folders+=("$sysroot"/{usr/,}lib{"/$MULTIARCH",64,})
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
  folder=$(top_folder)/lib
  for ((next = 0; next < ${#linked[@]}; ++next)); do
    for name in $(needs_of "${linked[next]}"); do
      [[ -z ${shipped[$name]-} ]] || continue
      file=$(file_to_bundle "$name")
      [[ -n $file ]] || continue
      echo "bundling $name"
      install -D "$file" "$folder/$name"
      shipped[$name]=$folder/$name
      linked+=("$folder/$name")
    done
  done
fi

# Before patchelf, whose layout strip can damage.
split_debug() {
  local tools=/toolchain/bin/$TARGET data=/out/debug/$1.debug
  [[ $("$tools-readelf" -SW "$1") =~ \.symtab|\.debug_info ]] || return 0
  mkdir -p "${data%/*}"
  "$tools-objcopy" --only-keep-debug "$1" "$data"
  chmod 644 "$data"
  "$tools-objcopy" --strip-debug --strip-unneeded --add-gnu-debuglink="$data" "$1"
}

# Keeps the entries that start from the file's own place, and adds one for each folder that has a library for it.
set_run_path() {
  local file=$1 old entries=() entry name path=
  [[ -n $(needs_of "$file") ]] || return 0
  old=$(patchelf --print-rpath "$file")
  IFS=: read -ra entries <<<"$old"
  for name in $(needs_of "$file"); do
    [[ -n ${shipped[$name]-} ]] || continue
    entry=\$ORIGIN/$(realpath -s --relative-to="${file%/*}" "${shipped[$name]%/*}")
    entries+=("${entry%/.}")
  done
  for entry in "${entries[@]}"; do
    [[ ! $entry =~ ^\$\{?ORIGIN || $path: == *":$entry:"* ]] || path+=:$entry
  done
  [[ ${path#:} != "$old" ]] || return 0
  patchelf --remove-rpath "$file"
  [[ -z $path ]] || patchelf --set-rpath "${path#:}" "$file"
}

for file in "${linked[@]}"; do
  chmod u+w "$file"
  [[ -z ${SPLIT_DEBUG-} ]] || split_debug "$file"
  [[ -z ${BUNDLE-} ]] || set_run_path "$file"
done
