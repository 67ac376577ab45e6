# shellcheck shell=bash
configure_with_cmake "$@" -DBUILD_STATIC_LIBS=ON -DBUILD_TESTING=ON -DCMAKE_BUILD_TYPE=None -DCMAKE_C_STANDARD=11
make -C /build/obj main
$RUN /build/obj/tests/main --no-fork | tail -n 20
