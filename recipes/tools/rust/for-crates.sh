#!/bin/sh
# Called as TOOL-for-crates. If the target has the host's triple, a crate that is built for a build script reads the
# target's variables too. Only its OUT_DIR tells it apart, and it then gets the build machine's tool.
rs_tool=${0##*/}
rs_tool=${rs_tool%-for-crates}
case ${OUT_DIR:-/@RUST_TRIPLE@/}:$rs_tool in
*/@RUST_TRIPLE@/*:*) ;;
*pkg-config) rs_tool=${PKG_CONFIG_FOR_BUILD:-pkg-config} ;;
*++) rs_tool=${CXX_FOR_BUILD:-c++} ;;
*) rs_tool=${CC_FOR_BUILD:-cc} ;;
esac
# The variable may hold arguments.
# shellcheck disable=SC2086
exec $rs_tool "$@"
