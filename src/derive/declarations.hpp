#pragma once

#include "derive/interface.hpp"

namespace rootsmith::derive {

// Rewrites one of glibc's headers so that nothing declares, inlines or redirects to a name in `gone`, the
// names that the older glibc lacks. It relies on glibc's style, where each declaration starts a line. Line
// numbers stay as they were.
std::string without_gone_names(std::string header, const Names& gone);

}  // namespace rootsmith::derive
