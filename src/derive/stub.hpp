#pragma once

#include "derive/interface.hpp"

namespace rootsmith::derive {

// A shared library to link against. It has the interface, and no code.
std::string write_stub(const Interface& interface);

}  // namespace rootsmith::derive
