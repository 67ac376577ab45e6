rootsmith_module(steps USES store sandbox)
