rootsmith_module(tree)
