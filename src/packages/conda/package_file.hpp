#pragma once

#include "archive/unpack.hpp"

namespace rootsmith::packages::conda {

// A .conda or .tar.bz2: its info folder under "control", and its files under "data".
tree::Tree unpack(const archives::File& file, tree::Contents& contents, const archives::MemberFilter& keep);

// The package's files, with `prefix` in place of the folder that it was built for.
tree::Tree relocated_data(const tree::Tree& package, tree::Contents& contents, const std::string& prefix);

}  // namespace rootsmith::packages::conda
