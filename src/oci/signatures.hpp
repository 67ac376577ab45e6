#pragma once

#include "oci/keys.hpp"
#include "oci/referrers.hpp"

// Signatures as cosign keeps them in a registry, with no transparency log.
namespace rootsmith::oci {

// Signs the subject of `referrers`, and attests each document, which is an in-toto statement or an SPDX SBOM.
// Writes both of cosign's forms: the tags sha256-HEX.sig and .att, and bundles. Skips what this key has
// already signed there.
void sign(Referrers& referrers, const std::vector<Json>& documents, const Key& key, Registry& registry);

// Accepts a signature in either of cosign's forms.
bool is_signed(const Digest& manifest, const Key& key, Registry& registry);

}  // namespace rootsmith::oci
