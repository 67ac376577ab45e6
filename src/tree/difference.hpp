#pragma once

#include <vector>

#include "tree/tree.hpp"

namespace rootsmith::tree {

struct Difference {
  enum class Change { added, removed, content, metadata };

  std::string path;
  Change change = Change::content;

  bool operator==(const Difference&) const = default;
};

// Sorted by path.
std::vector<Difference> differences(const Tree& before, const Tree& after);
const char* name_of(Difference::Change change);
// Describes the first few differences, one on each line.
std::string summarize_differences(const Tree& before, const Tree& after);

}  // namespace rootsmith::tree
