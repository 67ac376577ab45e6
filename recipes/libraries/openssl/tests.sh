# shellcheck shell=bash
perl Configure "${PLATFORM:-linux-generic$(($("$CC" -E -P - <<<__SIZEOF_POINTER__) * 8))}" no-shared no-docs no-module "$@" -O0
make build_generated
# Build only the tests that need no private part of OpenSSL, and link them with the installed archives.
cp "$(installed libcrypto.a)" "$(installed libssl.a)" .
make -o libcrypto.a -o libssl.a util/{wrap.pl,shlib_wrap.sh} apps/openssl \
  test/{bntest,dtlstest,evp_test,hmactest,ssl_test,verify_extra_test,x509_test,x509_time_test,v3ext}
HARNESS_JOBS=2 make run_tests TESTS='test_bn test_dgst test_dtls test_hmac test_ssl_new test_verify test_verify_extra test_x509 test_x509_time'
# On the newest CPU too, for the code that is picked there.
run() { $RUN test/evp_test "$1" && QEMU_CPU=max $RUN test/evp_test "$1"; }
for_each run test/recipes/30-test_evp_data/evp{ciph_{aes_common,chacha},md_sha,mac_poly1305,kdf_hkdf,pkey_{ecx,ecdh,rsa_common}}.txt
