rootsmith_module(build USES attest execute explain)
