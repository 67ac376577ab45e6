#pragma once

#include "derive/interface.hpp"

namespace rootsmith::derive {

// One of glibc's headers, with nothing left that declares, inlines or redirects to a name that is gone.
// It relies on glibc's style, where each declaration starts a line. Line numbers stay as they were.
std::string without_gone_names(std::string header, const Names& gone);

}  // namespace rootsmith::derive
