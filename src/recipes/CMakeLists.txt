rootsmith_module(recipes USES spec lock packages steps audit derive oci)
