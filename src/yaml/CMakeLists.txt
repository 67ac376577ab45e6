rootsmith_module(yaml PKG yaml-cpp)
