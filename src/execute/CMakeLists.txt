rootsmith_module(execute USES builtins store sandbox oci)
