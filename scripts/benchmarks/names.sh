#!/bin/bash
# Times linking a first C++ program from an empty cache, with rootsmith given a target's name and with zig. It needs
# micromamba to install conda-forge's zig.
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

# Each tool now builds for a second target, with the store or cache that the first target left.
first=x86_64-linux-musl second=riscv64-linux-gnu.2.31
mv kept/store first-store
RUNS=1 measure "export ZIG_{GLOBAL,LOCAL}_CACHE_DIR=$work/first-cache; ../mamba/envs/zig/bin/zig c++ -w -target $first ../hello.cc -o hello" >/dev/null
RUNS=1 baseline "zig for $second, as its second target" "export ZIG_{GLOBAL,LOCAL}_CACHE_DIR=$work/first-cache
  ../mamba/envs/zig/bin/zig c++ -w -target $second ../hello.cc -o hello"
RUNS=1 row "rootsmith for $second, as its second target" "cp ../$second.lock .
  $(printf %q "$ROOTSMITH") install $second tools --vendor ../inputs --cache ../first-store
  source tools/activate; \$CXX ../hello.cc -o hello"
