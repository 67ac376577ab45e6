#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"

namespace rootsmith::build {

struct Checkup {
  std::string name;
  // True if no build can work while this check fails.
  bool required = true;
  bool ok = true;
  std::string detail;
  std::string remedy;
};

std::vector<Checkup> check_machine(const fs::path& store_folder);

}  // namespace rootsmith::build
