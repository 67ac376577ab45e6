#pragma once

#include "base/download.hpp"
#include "base/files.hpp"

// The layout of a folder that `rootsmith vendor` writes.
namespace rootsmith::net {

fs::path vendored_by_digest(const fs::path& folder, const Digest& digest);
// A download's place is under its mirror's name. If it has no mirror, it is stored by its digest.
fs::path vendored_place(const fs::path& folder, const Download& download);
// Looks for a download in both of those places. Throws if it is in neither.
fs::path find_vendored(const fs::path& folder, const Download& download);

}  // namespace rootsmith::net
