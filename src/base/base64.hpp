#pragma once

#include <string>
#include <string_view>

namespace rootsmith {

std::string to_base64(std::string_view bytes);
// Throws Error. The message does not quote the text, which may be a secret.
std::string from_base64(std::string_view text);

}  // namespace rootsmith
