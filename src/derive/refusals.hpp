#pragma once

#include "derive/interface.hpp"

namespace rootsmith::derive {

// An archive that fails any link which calls one of these names. Without it, a shared library could leave
// them undefined, and fail only on the old system. Weak references, and a project's own definitions, pass.
std::string write_refusals(const Names& gone, const Interface& libc, const std::string& floor);

}  // namespace rootsmith::derive
