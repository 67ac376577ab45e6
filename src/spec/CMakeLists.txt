rootsmith_module(spec USES target net tree PKG yaml-cpp)
