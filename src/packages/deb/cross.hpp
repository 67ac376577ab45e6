#pragma once

#include "tree/tree.hpp"

// Debian repacks a few libraries of each port for its cross compilers, under usr/TRIPLET.
namespace rootsmith::packages::deb {

// Cross packages call their architecture "all". A lock gives them their port's architecture only where they
// stand in for its packages.
bool is_cross_package(const std::string& name, const std::string& architecture);

// With usr/TRIPLET/include at usr/include and usr/TRIPLET/lib at usr/lib, in linker scripts too.
tree::Tree native_layout(const tree::Tree& data, tree::Contents& contents);

}  // namespace rootsmith::packages::deb
