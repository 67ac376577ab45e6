rootsmith_module(oci USES archive store net PKG libcrypto libsodium)
