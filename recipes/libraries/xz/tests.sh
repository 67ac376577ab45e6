# shellcheck shell=bash
configure_with_cmake "$@" -DBUILD_TESTING=ON -DXZ_TOOL_XZ=ON -DXZ_TOOL_XZDEC=ON -DXZ_TOOL_SCRIPTS=OFF
make -C /build/obj
run_ctest
