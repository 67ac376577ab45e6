rootsmith_module(packages USES spec lock archive store oci PKG libsolvext libsolv libdeflate yaml-cpp)
