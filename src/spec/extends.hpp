#pragma once

#include <vector>

#include "spec/shipped.hpp"

namespace rootsmith::spec {

struct Merged {
  // Valid, with no `extends`, `matrix`, `KEY+` or null left.
  Value root;
  // Where the locks of the specs that it extends would be, nearest first.
  std::vector<fs::path> inherited_locks;
  // The rows to choose from: those of its matrix, or of one that it extends whole.
  Strings rows;
};

// Each file is applied once, after all that it extends. A matrix's row is applied after its file.
// Throws UsageError.
Merged read_with_extends(const Address& address);

}  // namespace rootsmith::spec
