#pragma once

#include "base/download.hpp"
#include "base/files.hpp"

namespace rootsmith::net {

// What the download's `sha256` would be, if this file were the right one.
Digest digest_of(const fs::path& file, const Download& download);

}  // namespace rootsmith::net
