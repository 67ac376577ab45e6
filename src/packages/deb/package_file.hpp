#pragma once

#include "archive/unpack.hpp"
#include "packages/install.hpp"

namespace rootsmith::packages::deb {

// The text of a .deb's control file.
std::string read_control(const fs::path& file);

// The control archive under "control", and the files under "data".
tree::Tree unpack(const archives::File& file, tree::Contents& contents, const archives::MemberFilter& keep);

// Whether dpkg would let `winner` have a path that `loser` ships too: by Replaces, by a diversion,
// or as the same Multi-Arch package.
bool takes_over(const Unpacked& winner, const Unpacked& loser, const std::string& path,
                const tree::Contents& contents);

}  // namespace rootsmith::packages::deb
