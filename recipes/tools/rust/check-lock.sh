#!/bin/bash
# Fails unless Cargo finds all that the project needs in its lock file. It compiles nothing.
set -euo pipefail
PATH=/libexec/rust/bin:$PATH
cd "/workspace/$PROJECT"
if [[ ! -e Cargo.lock ]]; then
  described=$(cargo metadata --offline --no-deps --format-version 1)
  [[ $described == *'"source":"'* ]] || exit 0
  echo "error: the source has no ${PROJECT:+$PROJECT/}Cargo.lock, so its dependencies are not pinned." \
    "Run 'cargo generate-lockfile', and see that git does not ignore the file."
  false
fi
cargo fetch --locked --offline --target "$TARGET" 2>/tmp/said && exit
cat /tmp/said
if grep -q 'failed to read `' /tmp/said; then
  echo "error: a crate that is named by its path is not in the source. Set 'source' to a folder that has it too."
  false
fi
echo "error: ${PROJECT:+$PROJECT/}Cargo.lock does not fit its Cargo.toml." \
  "Run 'cargo update --workspace' there, and 'cargo vendor' if the project has its crates."
false
