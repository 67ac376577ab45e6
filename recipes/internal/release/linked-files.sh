# shellcheck shell=bash
# /collected has the release's ELF files. Whatever changes or is added goes to the same path in /out/files.

# Programs and shared libraries for the target, and no object files.
is_linked() {
  local start
  start=$(od -An -tx1 -w20 -N20 -- "$1")
  [[ $start == ' 7f 45 4c 46 '*" $ELF_MACHINE" && ${start:49:5} =~ 0[23] ]]
}

needs_of() { patchelf --print-needed "$1" 2>/dev/null || true; }

is_among() {
  local name=$1 pattern
  for pattern in "${@:2}"; do
    # shellcheck disable=SC2053
    [[ $name != $pattern ]] || return 0
  done
  return 1
}

latest() { if [[ -e /out/files/$1 ]]; then echo "/out/files/$1"; else echo "$1"; fi; }

make_writable() { [[ -e /out/files/$1 ]] || install -D -- "$1" "/out/files/$1"; }

# Where the libraries go that the release gains. In a package, that is a folder of its own.
folder_for_libraries() { realpath -ms --relative-to=. -- "./$(</top)/lib/${PRIVATE_FOLDER-}"; }

# The entry of a run path that leads from a file to a folder.
way_from() {
  local way
  way=\$ORIGIN/$(realpath -ms --relative-to="${1%/*}" -- "$2")
  echo "${way%/.}"
}

# patchelf would turn DT_RPATH, which a library's own libraries inherit, into DT_RUNPATH.
write_run_path() {
  local file=/out/files/$1 kind=()
  make_writable "$1"
  [[ $("/toolchain/bin/$TARGET-readelf" -d -- "$file") =~ \(RUNPATH\) || -z $(patchelf --print-rpath "$file") ]] || kind=(--force-rpath)
  patchelf --remove-rpath "$file"
  [[ -z $2 ]] || patchelf "${kind[@]}" --set-rpath "$2" "$file"
}
