#pragma once

#include "base/download.hpp"
#include "base/files.hpp"

namespace rootsmith::net {

// Hashes a file in the way that the download's `sha256` was computed, so that the two can be compared.
Digest digest_of(const fs::path& file, const Download& download);

}  // namespace rootsmith::net
