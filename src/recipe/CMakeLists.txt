rootsmith_module(recipe USES yaml)
