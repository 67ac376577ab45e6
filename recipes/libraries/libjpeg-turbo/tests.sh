# shellcheck shell=bash
configure_with_cmake "$@" -DCMAKE_CROSSCOMPILING_EMULATOR="$RUN" -DFLOATTEST=
make -C /build/obj
# tjunittest and tjbench take minutes under QEMU.
run_ctest --exclude-regex '^tj'
