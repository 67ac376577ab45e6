rootsmith_module(elf PKG libelf)
