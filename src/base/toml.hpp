#pragma once

#include "base/json.hpp"

namespace rootsmith {

// Throws UsageError with a message that starts with `file` and the line.
Json parse_toml(std::string_view text, const std::string& file);

}  // namespace rootsmith
