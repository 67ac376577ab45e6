#pragma once

#include "spec/spec.hpp"

namespace rootsmith::spec {

// One entry of `libraries`. The spec has its compilers already. Throws UsageError.
void read_library(const Value& value, Spec& spec);

}  // namespace rootsmith::spec
