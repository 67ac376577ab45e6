# shellcheck shell=bash
# The other tests need data that Debian's source leaves out.
configure_with_cmake "$@" -DLIBXML2_WITH_TESTS=ON -DCMAKE_BUILD_TYPE=None
make -C /build/obj testapi testchar testdict
run_ctest --tests-regex 'testapi|testchar|testdict'
