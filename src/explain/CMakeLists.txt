rootsmith_module(explain USES action audit packages oci)
