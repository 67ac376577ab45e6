#pragma once

#include "spec/yaml_names.hpp"

namespace rootsmith::spec {

// Leaves no credential in a merged spec but for those of its `url` keys, which the fetcher alone gets.
// One in the `env` of the release or a library becomes a stand-in. Throws UsageError for one anywhere else.
void withhold_credentials(Value& root);

}  // namespace rootsmith::spec
