#!/bin/bash
# Builds the standard library as Rust's own releases do. It has no C code, so every sysroot of a target shares it.
# The arguments are rustc's flags for the CPU.
set -euo pipefail
PATH=/libexec/rust/bin:$PATH
cp -a /src/library .
cd library

# Cargo would want the crates of the tests and of other systems at hand.
sed -i '/"\(core\|alloc\)tests",/d' Cargo.toml
for file in std/Cargo.toml unwind/Cargo.toml; do
  awk -v RS= -v ORS='\n\n' '!/^\[(dev-dependencies|target[^\n]*(sgx|motor|hermit|wasi|uefi|vexos|xous))/' "/src/library/$file" >"$file"
done
# Build no shared std, as that would need the target's linker.
sed -i 's/^crate-type = .*/crate-type = ["rlib"]/' std/Cargo.toml

commit=$(rustc -vV | sed -n 's/^commit-hash: //p')
flags=("$@" -Zforce-unstable-if-unmarked -Cforce-unwind-tables=yes
  "--remap-path-prefix=/build=/rustc/$commit" --remap-path-prefix=/src/vendor=/rust/deps)
RUSTC_BOOTSTRAP=1 RUSTFLAGS=${flags[*]} __CARGO_DEFAULT_LIB_METADATA=rootsmith \
  cargo build --offline --profile dist --target "$TARGET" --package sysroot --features backtrace \
  --config "target.'cfg(all())'.linker='/opt/build-compiler/bin/$BUILD-gcc'" \
  --config 'source.crates-io.replace-with="vendor"' --config 'source.vendor.directory="/src/vendor"'
install -Dm644 -t "/out/libexec/rust/lib/rustlib/$TARGET/lib" "target/$TARGET/dist/deps"/*.rlib
