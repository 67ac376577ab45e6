rootsmith_module(net PKG libcurl yaml-cpp)
