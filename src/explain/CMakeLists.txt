rootsmith_module(explain USES audit packages oci)
