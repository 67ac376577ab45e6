rootsmith_module(lock)
