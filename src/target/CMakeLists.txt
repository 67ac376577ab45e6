rootsmith_module(target USES yaml)
