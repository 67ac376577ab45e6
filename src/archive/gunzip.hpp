#pragma once

#include "base/stream.hpp"

namespace rootsmith::archives {

// Expands a gzip stream and checks its sums, which libarchive does not. Any other stream stays as it is.
// Throws Error for what gzip calls damaged.
Pull gunzipped(Pull stream, const std::string& name);

}  // namespace rootsmith::archives
