#!/bin/bash
# Has the target's loader bind every symbol of each file in /collected, and runs none of their code.
# The arguments are patterns for the libraries that customers have. FOLDERS is release.library_path.
set -euo pipefail
# shellcheck source=recipes/release/linked-files.sh
source /recipe/linked-files.sh
provided=("$@")
# shellcheck source=/dev/null
loader=$(export rs_top=/toolchain && source "/toolchain/libexec/$TARGET-run-root" && echo "${rs_root:?}${LOADER:?}")
for_programs=${FOLDERS:+/collected/${FOLDERS//:/:/collected/}}
# A library may count on the program that loads it to find its own.
for_libraries=$(find /collected -name '*.so*' ! -type d -printf '%h\n' | sort -u | paste -sd:)

complaints_about() {
  local how=(-E LD_TRACE_LOADED_OBJECTS=1 -E LD_BIND_NOW=1 -E LD_WARN=1 "$loader")
  [[ $LIBC == glibc ]] || how=(-- "$loader" --list)
  LD_LIBRARY_PATH=$2 "/toolchain/bin/$TARGET-run" "${how[@]}" "$1" >said 2>&1 || echo "the loader ended with status $?"
  grep -E 'not found|undefined symbol|[Ee]rror' said | grep -v '=> /' || true
}

# A file that needs a library which only customers have cannot be loaded here, so only the audit checks it.
needs_absent_library() {
  local name
  while read -r name; do
    ! is_among "$name" "${provided[@]}" || return 0
  done < <(grep -oP '\S+(?= => not found)|(?<=Error loading shared library )[^:]+' said)
  return 1
}

failed=0 loaded=0
while IFS= read -r -d '' file; do
  if ! is_linked "$file" || [[ -z $(needs_of "$file") ]]; then continue; fi
  if patchelf --print-interpreter "$file" &>/dev/null; then
    folders=$for_programs
    # An absolute run path names the place where the release will be installed.
    [[ :$(patchelf --print-rpath "$file") != *:/* ]] || folders+=${folders:+:}$for_libraries
    complaints=$(complaints_about "$file" "$folders")
  else
    complaints=$(complaints_about "$file" "$for_libraries")
    # A plug-in takes symbols from the program that loads it. A library for others to link has a version.
    [[ $(patchelf --print-soname "$file") == *.so.* ]] ||
      complaints=$(grep -vE 'undefined symbol|symbol not found|^the loader ended with status 127' <<<"$complaints" || true)
  fi
  if needs_absent_library; then
    echo "${file#/collected/} is not loaded, as it needs a library that only customers have"
  elif [[ -n $complaints ]]; then
    echo "error: ${file#/collected/} does not load on the target's system:"
    head -n 10 <<<"${complaints//\/collected\//}"
    failed=1
  else
    loaded=$((loaded + 1))
  fi
done < <(find /collected -type f -print0 | sort -z)
echo "$loaded files load"
((failed == 0)) || echo "Link each with the libraries that it uses, and set release.bundle. If it is meant so, give release.test."
exit $failed
