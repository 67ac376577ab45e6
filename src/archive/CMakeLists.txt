rootsmith_module(archive USES tree PKG libarchive libzstd libdeflate zlib)
