rootsmith_module(net USES archive PKG libcurl yaml-cpp)
