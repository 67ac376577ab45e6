rootsmith_module(target USES recipe)
