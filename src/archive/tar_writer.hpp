#pragma once

#include "tree/tree.hpp"

namespace rootsmith::archives {

// The one tar that a tree has: sorted, with fixed times and numeric owners.
// Identical programs become hard links.
void write_tar(const tree::Tree& tree, const tree::Contents& contents, const Sink& sink);

}  // namespace rootsmith::archives
