rootsmith_module(action USES tree)
