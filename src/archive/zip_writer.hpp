#pragma once

#include "tree/tree.hpp"

namespace rootsmith::archives {

// Writes a tree's files as a canonical zip: sorted and not compressed, with no modes or folders. It holds up
// to 65,535 files and 4 GiB.
void write_zip(const tree::Tree& tree, const tree::Contents& contents, const Sink& sink);

}  // namespace rootsmith::archives
