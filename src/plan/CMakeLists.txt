rootsmith_module(plan USES builtins spec lock)
