rootsmith_module(sandbox PKG libseccomp)
