#!/bin/bash
# The profile and LTO may change how fast GCC is, and nothing else.
set -euo pipefail
# shellcheck source=recipes/gcc-profiled/compile-samples.sh
source /recipe/compile-samples.sh

compile_samples -pipe >emitted
diff /emitted emitted || { echo "error: the optimized GCC emits other code for these samples." && exit 1; }
