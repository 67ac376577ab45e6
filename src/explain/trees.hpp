#pragma once

#include "explain/finding.hpp"
#include "tree/tree.hpp"

namespace rootsmith::explain {

// Packages first, where the trees hold dpkg's database; then files.
Findings compare_trees(const tree::Tree& before, const tree::Tree& after, const tree::Contents& contents);

}  // namespace rootsmith::explain
