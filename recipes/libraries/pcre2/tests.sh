# shellcheck shell=bash
configure_with_cmake "$@" -DPCRE2_BUILD_TESTS=ON -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-O0
make -C /build/obj
run_ctest
