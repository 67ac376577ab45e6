#pragma once

#include "oci/keys.hpp"
#include "oci/referrers.hpp"

// Signatures as cosign keeps them in a registry, with no transparency log.
namespace rootsmith::oci {

// Signs their subject and attests each document, which is an in-toto statement or an SBOM in SPDX. Writes
// both of cosign's forms: the tags sha256-HEX.sig and .att, and bundles. Adds nothing that this key has
// signed there.
void sign(Referrers& referrers, const std::vector<Json>& documents, const Key& key, Registry& registry);

// In either form.
bool is_signed(const Digest& manifest, const Key& key, Registry& registry);

}  // namespace rootsmith::oci
