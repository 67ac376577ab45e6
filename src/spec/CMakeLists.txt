rootsmith_module(spec USES target net PKG yaml-cpp)
