#pragma once

#include "oci/keys.hpp"
#include "oci/registry.hpp"

// Signatures as cosign keeps them in a registry, with no transparency log.
namespace rootsmith::oci {

// Both add to the tag sha256-HEX.sig or .att, unless it has the like from this key already.
void sign(const Digest& manifest, const Key& key, Registry& registry);
// Each document is an in-toto statement, or an SBOM in SPDX.
void attest(const Digest& manifest, const std::vector<Json>& documents, const Key& key, Registry& registry);

// Under that tag, or in a bundle among its referrers, as cosign 3 writes.
bool is_signed(const Digest& manifest, const Key& key, Registry& registry);

}  // namespace rootsmith::oci
