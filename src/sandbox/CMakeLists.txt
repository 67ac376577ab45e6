rootsmith_module(sandbox USES target)
