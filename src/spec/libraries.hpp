#pragma once

#include "spec/spec.hpp"

namespace rootsmith::spec {

// The entries of `libraries`, and the catalogue's libraries that they need. The spec has its compilers
// already. Throws UsageError.
void read_libraries(const Value& list, Spec& spec);

}  // namespace rootsmith::spec
