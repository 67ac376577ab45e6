#!/bin/bash
# Runs a library's own tests on the sysroot and the oldest CPU. The toolchain has the library as it was built.
# The recipe's script starts in the source, with the library's flags as its arguments.
set -euo pipefail
# shellcheck source=recipes/common/source.sh
source /recipe/source.sh
# shellcheck source=recipes/library/linkage.sh
source /recipe/linkage.sh
# shellcheck source=/dev/null
source "$PREFIX/activate$FAMILY"
export CC_FOR_BUILD=/opt/build-compiler/bin/$BUILD-gcc CXX_FOR_BUILD=/opt/build-compiler/bin/$BUILD-g++
export RUN=$TARGET-run
read -ra _linkage <<<"$(flags_for_linkage cmake "${LINKAGE:?}")"

# Configures the folder /build/obj, for tests that the build system makes.
configure_with_cmake() {
  cmake -DCMAKE_BUILD_TYPE=Release -DCMAKE_POSITION_INDEPENDENT_CODE=ON "${_linkage[@]}" "$@" -B /build/obj
}

run_ctest() { (cd /build/obj && ctest --output-on-failure --no-tests=error --parallel 2 "$@"); }

installed() { "$CC" -print-file-name="$1"; }

# Runs a function with each further argument, two at a time, and names those that fail.
for_each() {
  local function=$1
  shift
  export -f "${function?}"
  # shellcheck disable=SC2016
  printf '%s\0' "$@" | xargs -0 -P2 -I{} bash -c \
    'said=$(bash -euo pipefail -c "$0 \"\$0\"" "$1" 2>&1) || { echo "$said"; echo "error: $1 failed"; exit 1; }' "$function" {}
  echo "$# passed"
}

# Leaves /tmp/gtest.o, and sets GTEST to the flags for its headers.
build_googletest() {
  local source=/usr/src/googletest
  export GTEST="-isystem $source/googletest/include -isystem $source/googlemock/include"
  # shellcheck disable=SC2086
  cat $source/googletest/src/gtest-all.cc $source/googlemock/src/gmock-all.cc |
    "$CXX" $GTEST -I$source/{googletest,googlemock} -c -x c++ - -o /tmp/gtest.o
}

prepare_source
cd "/build/src/$SUBDIRECTORY"
while IFS= read -r -d '' _variable; do export "${_variable?}"; done </recipe/variables
harden "$CONTROL_FLOW"
# shellcheck source=/dev/null
source /recipe/script
