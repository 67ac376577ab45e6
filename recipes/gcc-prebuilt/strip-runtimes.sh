#!/bin/bash
# Copies of the target's static libraries with no debug data, as a GCC from source has them.
set -euo pipefail
cd "$PREFIX"
find . -name '*.a' -type f -size +64k -print0 | while IFS= read -r -d '' archive; do
  mkdir -p "/out/${archive%/*}"
  "bin/$TARGET-objcopy" --strip-debug --enable-deterministic-archives "$archive" "/out/$archive"
done
