rootsmith_module(release USES recipes oci explain)
