rootsmith_module(explain USES action elf packages oci)
