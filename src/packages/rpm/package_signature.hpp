#pragma once

#include <functional>
#include <string_view>

namespace rootsmith::packages::rpm {

// Throws for a bad signature.
using SignatureCheck = std::function<void(std::string_view data, std::string_view signature)>;

// Throws unless a good signature covers both the header and the payload of an RPM file.
void verify_package(std::string_view bytes, const SignatureCheck& check);

}  // namespace rootsmith::packages::rpm
