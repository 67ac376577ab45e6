#!/bin/bash
# gdbserver for TARGET, which needs no library but the system's.
set -euo pipefail
# shellcheck source=recipes/common/source.sh
source /recipe/source.sh
PATH=/toolchain/bin:$PATH

prepare_source
CC=${CXX/clang++/clang}
export CC=${CC/g++/gcc} CFLAGS=-O1 CXXFLAGS=-O1 LDFLAGS='-s -static-libstdc++ -static-libgcc' CONFIG_SHELL=/bin/dash
../src/configure --build="$BUILD" --host="$TARGET" --disable-{gdb,nls,werror,build-warnings,unit-tests} \
  --disable-{inprocess-agent,dependency-tracking}
make MAKEINFO=true all-gdbserver
install -D gdbserver/gdbserver "/out/$TARGET/debug/gdbserver"
