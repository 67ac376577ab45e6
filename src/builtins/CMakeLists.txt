rootsmith_module(builtins USES action packages audit derive oci)
