#pragma once

#include "tree/tree.hpp"

namespace rootsmith::builtins {

// Returns the files with the debug data of each x86-64 program and library cut out.
tree::Tree without_debug_data(const tree::Tree& files, tree::Contents& contents);

}  // namespace rootsmith::builtins
