# shellcheck shell=bash
configure_with_cmake "$@" -DBUILD_CURL_EXE=ON -DBUILD_TESTING=ON -DCMAKE_BUILD_TYPE=None -DCMAKE_UNITY_BUILD=ON \
  -DCURL_TEST_BUNDLES=ON -DENABLE_CURL_MANUAL=OFF
make -C /build/obj curl curlinfo servers libtests
cd /build/obj/tests || exit
# One in ten of its 1,900 cases, as each takes a second under QEMU.
# shellcheck disable=SC2046
srcdir=/build/src/tests perl /build/src/tests/runtests.pl -n -a -j6 '!flaky' '!timing-dependent' '!documentation' \
  '!source analysis' $(find /build/src/tests/data -name 'test*0' -printf '%f\n' | cut -c5- | sort -n)
