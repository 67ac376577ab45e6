# shellcheck shell=bash
configure_with_cmake "$@" -DEXPAT_BUILD_TESTS=ON -DCMAKE_BUILD_TYPE=None
make -C /build/obj runtests
$RUN /build/obj/tests/runtests
