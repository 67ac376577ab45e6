# shellcheck shell=bash
# Source this from bash or zsh to build for @TRIPLE@.
ROOTSMITH_TOOLCHAIN=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]:-$0}")" && pwd)
export ROOTSMITH_TOOLCHAIN
export PATH="$ROOTSMITH_TOOLCHAIN/bin:$PATH"
export CMAKE_TOOLCHAIN_FILE="$ROOTSMITH_TOOLCHAIN/toolchain@FAMILY@.cmake"
