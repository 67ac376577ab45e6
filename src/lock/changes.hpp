#pragma once

#include "lock/lock.hpp"

namespace rootsmith::lock {

struct SectionChange {
  std::string section;
  // For a section that came or went; otherwise a line for each package that moved.
  std::string summary;
  Strings packages;
};

std::vector<SectionChange> changes_between(const Lock& before, const Lock& after);

// What moved between two locks, as Markdown for a pull request. Empty if no file did.
std::string describe_changes(const Lock& before, const Lock& after);

}  // namespace rootsmith::lock
