#pragma once

#include <vector>

#include "spec/value.hpp"

namespace rootsmith::spec {

struct Merged {
  // Valid, with no `extends`, `KEY+` or null left.
  Value root;
  // The files that it extends, nearest first.
  std::vector<fs::path> ancestors;
};

// Each file is applied once, after all that it extends. Throws UsageError.
Merged read_with_extends(const fs::path& file);

}  // namespace rootsmith::spec
