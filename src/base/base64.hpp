#pragma once

#include <string>
#include <string_view>

namespace rootsmith {

std::string to_base64(std::string_view bytes);
// Throws Error, without quoting the text.
std::string from_base64(std::string_view text);

}  // namespace rootsmith
