#pragma once

#include "lock/lock.hpp"

namespace rootsmith::lock {

// What moved between two locks, as Markdown for a pull request. Empty if no file did.
std::string describe_changes(const Lock& before, const Lock& after);

}  // namespace rootsmith::lock
