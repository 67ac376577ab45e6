#!/bin/bash
# Releases ripgrep for aarch64 with the toolchain in the store, beside cargo build with the same toolchain.
# shellcheck source=scripts/benchmarks/common.bash
source scripts/benchmarks/common.bash
PATH=${ROOTSMITH%/*}:$PATH
export ROOTSMITH_CACHE=${ROOTSMITH_CACHE:-$work/store} CARGO_HOME=$work/cargo CARGO_NET_OFFLINE=false

mkdir served cargo
url=http://127.0.0.1:$((20000 + RANDOM % 10000))
busybox httpd -f -p "${url#*//}" -h served &
export ROOTSMITH_MIRROR_CRATES_IO=$url/crates/index
printf 'source.crates-io.replace-with = "m"\nsource.m.registry = "sparse+%s/"\n' "$ROOTSMITH_MIRROR_CRATES_IO" >cargo/config.toml
echo '{schema: 1, name: rg, extends: rhel7/aarch64, tools: [rust], release: {source: ripgrep, root: dist,
  command: "cargo build --release && install -Dt dist/bin target/*/release/rg"}}' >rg.yaml
mkdir ripgrep
rootsmith install rg.yaml toolchain >log 2>&1 || { cat log && exit 1; }
rootsmith run rg.yaml -- true 2>/dev/null
PATH=$PWD/toolchain/bin:$PATH "$project/tests/e2e/debian-projects" served "$url" ripgrep 2>/dev/null
toolchain/bin/cargo -q fetch --manifest-path ripgrep/Cargo.toml

export RUNS=${RUNS:-1}
# shellcheck disable=SC2016
baseline 'cargo build' 'source ../toolchain/activate; cargo build --release --manifest-path ../ripgrep/Cargo.toml --target-dir $PWD'
row 'rootsmith, with the audit and the SBOM' 'date +%s%N >../ripgrep/changed; rootsmith build ../rg.yaml --only release'
