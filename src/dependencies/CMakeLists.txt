rootsmith_module(dependencies USES net tree)
