rootsmith_module(target)
