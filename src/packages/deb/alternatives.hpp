#pragma once

#include "packages/install.hpp"

namespace rootsmith::packages::deb {

// Adds to `merged` the links that the packages' scripts would make with update-alternatives.
// The scripts are read, not run, so a link whose path takes more than a plain variable is left out.
void add_alternatives(tree::Tree& merged, const std::vector<Unpacked>& packages,
                      const tree::Contents& contents);

}  // namespace rootsmith::packages::deb
