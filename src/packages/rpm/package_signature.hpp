#pragma once

#include "packages/signature.hpp"

namespace rootsmith::packages::rpm {

// Throws unless a good signature covers both the header and the payload of an RPM file.
void verify_package(std::string_view bytes, const Verifier& verifier);

}  // namespace rootsmith::packages::rpm
