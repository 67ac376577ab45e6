#pragma once

#include "spec/spec.hpp"

namespace rootsmith::build {

// The specs of one command. Both throw UsageError for two that would overwrite each other's files.
std::vector<spec::Spec> load_with_own_outputs(const Strings& addresses);
std::vector<spec::Spec> load_with_own_locks(const Strings& addresses);

}  // namespace rootsmith::build
