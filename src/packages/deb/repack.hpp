#pragma once

#include "tree/tree.hpp"

namespace rootsmith::packages::deb {

// False if a file has another owner than root: dpkg goes by owners' names, and a tree has only their numbers.
bool can_repack(const tree::Tree& package);

// Writes an unpacked package as a .deb with no compression, as dpkg would spend a third of an
// installation on decompressing it again. Before 1.17.6, dpkg takes the control archive only with gzip.
void repack(const tree::Tree& package, const tree::Contents& contents, bool gzip_control, const Sink& sink);

}  // namespace rootsmith::packages::deb
