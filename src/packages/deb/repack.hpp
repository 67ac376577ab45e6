#pragma once

#include "base/files.hpp"
#include "tree/tree.hpp"

namespace rootsmith::packages::deb {

// Writes an unpacked package as a .deb with no compression, as dpkg would spend a third of an
// installation on decompressing it again. Where that would lose something, it copies `original`.
// Before 1.17.6, dpkg takes the control archive only with gzip.
void repack(const tree::Tree& package, const tree::Contents& contents, const fs::path& original,
            bool gzip_control, const Sink& sink);

}  // namespace rootsmith::packages::deb
