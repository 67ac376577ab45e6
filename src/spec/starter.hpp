#pragma once

#include <string>

#include "base/files.hpp"

namespace rootsmith::spec {

struct Starter {
  std::string name;
  // Each field may be empty. The first and the last are lists, separated by commas.
  std::string target;
  std::string compiler;
  std::string libraries;
  bool release = false;
};

// Writes NAME.yaml, a spec that builds as it is, and returns its path. Never overwrites.
fs::path write_starter(const Starter& starter, const fs::path& folder = {});

}  // namespace rootsmith::spec
