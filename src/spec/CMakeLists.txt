rootsmith_module(spec USES target net tree dependencies PKG yaml-cpp)
