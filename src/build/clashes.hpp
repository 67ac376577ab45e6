#pragma once

#include "spec/spec.hpp"

namespace rootsmith::build {

// These load the specs of one command. They throw UsageError if two specs would overwrite each other's files.
std::vector<spec::Spec> load_with_own_outputs(const Strings& addresses);
std::vector<spec::Spec> load_with_own_locks(const Strings& addresses);

}  // namespace rootsmith::build
