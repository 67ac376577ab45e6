#!/bin/bash
# Compiles a program with no flag but the target, and runs it on the untouched sysroot and the oldest CPU.
set -euo pipefail
PATH=/opt/moved/bin:$PATH
rustc --edition 2024 --target "$RUST_TRIPLE" /recipe/trial.rs
[[ $(LD_BIND_NOW=1 timeout --verbose 300 "$TARGET-run" ./trial) == ok ]]
