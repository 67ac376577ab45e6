#pragma once

#include "base/download.hpp"
#include "base/files.hpp"

// The layout of a folder that `rootsmith vendor` writes.
namespace rootsmith::net {

fs::path vendored_by_digest(const fs::path& folder, const Digest& digest);
// Under its mirror's name, or else by its digest.
fs::path vendored_place(const fs::path& folder, const Download& download);
// Either of the two. Throws if the folder has neither.
fs::path find_vendored(const fs::path& folder, const Download& download);

}  // namespace rootsmith::net
