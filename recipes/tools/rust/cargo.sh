#!/bin/sh
# Starts the toolchain's Cargo, with the settings that depend on where the toolchain is.
rs_top=$(dirname -- "$(dirname -- "$(readlink -f -- "$0")")")
# Cargo must not cache rustc's version text, because ours changes with the sysroot.
export RUSTC="${RUSTC:-$rs_top/bin/rustc}" RUSTDOC="${RUSTDOC:-$rs_top/bin/rustdoc}" CARGO_CACHE_RUSTC_INFO=0
# Crates give Clang Rust's name for the target, and Clang then finds neither its settings nor its runtimes.
export CCC_OVERRIDE_OPTIONS="${CCC_OVERRIDE_OPTIONS:-#} s/^--target=@RUST_TRIPLE@$/--target=@TRIPLE@/"
# bindgen would read this machine's headers.
rs_sysroot=$(printf %s "$rs_top/@TRIPLE@/sysroot" | sed 's/[^[:alnum:]/._-]/\\&/g')
exec env "BINDGEN_EXTRA_CLANG_ARGS_@RUST_WORD@=--sysroot=$rs_sysroot $(printenv 'BINDGEN_EXTRA_CLANG_ARGS_@RUST_WORD@' BINDGEN_EXTRA_CLANG_ARGS | head -n 1)" \
  "$rs_top/libexec/rust/bin/cargo" "$@"
