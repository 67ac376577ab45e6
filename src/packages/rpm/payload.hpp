#pragma once

#include "archive/unpack.hpp"

namespace rootsmith::packages::rpm {

// The files of an RPM of format 3, 4 or 6.
tree::Tree unpack(const archives::File& file, tree::Contents& contents, const archives::MemberFilter& keep);

}  // namespace rootsmith::packages::rpm
