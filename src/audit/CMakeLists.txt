rootsmith_module(audit USES target archive PKG libelf)
