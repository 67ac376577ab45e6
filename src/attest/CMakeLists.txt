rootsmith_module(attest USES plan store)
