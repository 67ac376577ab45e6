rootsmith_module(derive USES elf target archive PKG libelf)
