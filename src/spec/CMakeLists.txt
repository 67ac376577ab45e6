rootsmith_module(spec USES target PKG yaml-cpp)
