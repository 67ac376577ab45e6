rootsmith_module(store USES net tree)
