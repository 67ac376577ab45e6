#!/bin/bash
set -euo pipefail
# shellcheck source=recipes/release/package-root.sh
source /recipe/package-root.sh
PART=main copy_part
fix_times
if [[ -n $(find . -name $'*\n*' -print -quit) ]]; then
  echo "error: a file of the release has a line break in its name. Rename it, or do without zip."
  exit 1
fi
# The locale marks names as UTF-8.
find . -mindepth 1 -printf '%P\n' | sort | LC_ALL=C.UTF-8 zip -q -X -y -nw -@ /out/release.zip
