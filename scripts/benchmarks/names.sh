#!/bin/bash
# From nothing to a linked C++ program, by a target's name and by zig. Needs micromamba, for conda-forge's zig.
# shellcheck source=scripts/benchmarks/common.bash
source scripts/benchmarks/common.bash

printf '#include <iostream>\nint main() { std::cout << "ok\\n"; }\n' >hello.cc
CONDA_PKGS_DIRS=$work/zig micromamba create -qy -r "$work/mamba" -n zig -c conda-forge zig=0.15.2 >&2
readarray -t zig_packages < <(find "$work/zig" -name '*.conda')

for name in aarch64-linux-gnu.2.17 riscv64-linux-gnu.2.31 x86_64-linux-musl; do
  "$ROOTSMITH" vendor "$name" inputs >&2
  baseline "zig for $name" "export CONDA_PKGS_DIRS=\$PWD/packages ZIG_{GLOBAL,LOCAL}_CACHE_DIR=\$PWD/cache
    micromamba create -qy --offline -r \"\$PWD/mamba\" -p \"\$PWD/zig\" $(printf '%q ' "${zig_packages[@]}")
    zig/bin/zig c++ -w -target $name ../hello.cc -o hello"
  row "rootsmith for $name" "cp ../$name.lock .
    $(printf %q "$ROOTSMITH") install $name tools --vendor ../inputs --cache store
    source tools/activate; \$CXX ../hello.cc -o hello"
done
