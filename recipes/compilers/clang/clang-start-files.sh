#!/bin/bash
set -euo pipefail
# shellcheck source=recipes/linking/mark-entry.sh
source /recipe/mark-entry.sh
PATH=$PREFIX/bin:$PATH
mkdir -p "/out/$TARGET/clang"
cc=$TARGET-clang ld=ld.lld mark_entry "/out/$TARGET/clang"
