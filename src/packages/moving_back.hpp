#pragma once

#include "lock/lock.hpp"

namespace rootsmith::packages {

// The pins of `before` that `after` has at a lower version.
std::vector<lock::Package> moved_back(const lock::Section& before, const lock::Section& after);

}  // namespace rootsmith::packages
