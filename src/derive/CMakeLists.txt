rootsmith_module(derive USES audit PKG libelf)
