#pragma once

#include "explain/finding.hpp"
#include "tree/tree.hpp"

namespace rootsmith::explain {

// Lists the changed packages first, if the trees hold dpkg's database, and then the changed files.
Findings compare_trees(const tree::Tree& before, const tree::Tree& after, const tree::Contents& contents);

}  // namespace rootsmith::explain
