#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace rootsmith {

// Keys are sorted, so equal values give equal text.
using Json = nlohmann::json;

inline bool is_utf8(const std::string& bytes) {
  const Json text = bytes;
  return text.dump(-1, ' ', false, Json::error_handler_t::ignore) ==
         text.dump(-1, ' ', false, Json::error_handler_t::replace);
}

// Indented, with a final newline. Bytes that are not UTF-8, as file names may hold, become U+FFFD.
inline std::string pretty(const Json& value) {
  return value.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace rootsmith
