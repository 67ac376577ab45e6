#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace rootsmith {

// Keys are sorted, so equal values give equal text.
using Json = nlohmann::json;

// Indented, with a final newline. Bytes that are not UTF-8, as file names may hold, become U+FFFD.
inline std::string pretty(const Json& value) {
  return value.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace rootsmith
