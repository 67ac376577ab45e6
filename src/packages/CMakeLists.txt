rootsmith_module(packages USES spec lock archive store PKG libsolvext libsolv libcrypto)
