#pragma once

#include "lock/lock.hpp"

namespace rootsmith::lock {

struct SectionChange {
  std::string section;
  // `summary` is set for a section that was added or removed. Otherwise `packages` has a line for each
  // change.
  std::string summary;
  Strings packages;
};

std::vector<SectionChange> changes_between(const Lock& before, const Lock& after);

// Describes the changes between two locks, as Markdown for a pull request. Empty if no pinned file changed.
std::string describe_changes(const Lock& before, const Lock& after);

}  // namespace rootsmith::lock
